import { useLayoutEffect, useState } from 'preact/hooks';

import type { Answer, Functions, Question } from '../../core/worker.js';

// In a worker, a long input cannot freeze the typing.
const worker = new Worker('worker.js', { type: 'module' });
const failed = new Promise<Answer<never>>((resolve) => {
  worker.addEventListener('error', () => resolve({ unloaded: 'worker.js did not start' }));
});
let queue: Promise<unknown> = Promise.resolve();

type Value<Name extends keyof Functions> = ReturnType<Functions[Name]>;

export type Answered<Name extends keyof Functions> = Answer<Value<Name>> & {
  /** What was asked. While the next answer is on its way, this is the earlier input. */
  input: Parameters<Functions[Name]>[0];
  isStale: boolean;
};

/** The core's answer about `input`. Nothing before the first answer, or without an input. */
export function useCore<Name extends keyof Functions>(
  name: Name,
  input: Parameters<Functions[Name]>[0] | undefined,
): Answered<Name> | undefined {
  const [last, setLast] = useState<{ key: string; input: NonNullable<typeof input>; answer: Answer<Value<Name>> }>();
  const key = JSON.stringify(input);

  useLayoutEffect(() => {
    if (input === undefined) return setLast(undefined);
    let isWanted = true;
    queue = queue.then(async () => {
      const answer = isWanted && (await ask<Value<Name>>({ name, input }));
      if (answer && isWanted) setLast({ key, input, answer });
    });
    return () => void (isWanted = false);
  }, [key]);

  return last && input !== undefined ? { ...last.answer, input: last.input, isStale: last.key !== key } : undefined;
}

function ask<T>(question: Question): Promise<Answer<T>> {
  const answered = new Promise<Answer<T>>((resolve) => (worker.onmessage = ({ data }) => resolve(data as Answer<T>)));
  worker.postMessage(question);
  return Promise.race([answered, failed]);
}
