// How far Storybook's preview has got with its story.
import { oneLine } from './tree.js';

interface Preview {
  currentRender?: { phase?: string };
  channel: { last(event: string): unknown[] | undefined };
}

/** From these on, its `play` function has ended. */
const LAST_PHASES = ['completed', 'afterEach', 'finished', 'errored', 'aborted'];
const FAILURES = ['storyThrewException', 'storyErrored', 'playFunctionThrewException', 'unhandledErrorsWhilePlaying'];

export function isStory(): boolean {
  return preview() !== undefined;
}

export function isStoryRunning(): boolean {
  const hasGivenUp = () => document.body.matches('.sb-show-errordisplay, .sb-show-nopreview');
  const isStoryMode = () => new URLSearchParams(location.search).get('viewMode') === 'story';
  return isStory() && isStoryMode() && !LAST_PHASES.includes(preview()?.currentRender?.phase ?? '') && !hasGivenUp();
}

export function storyError(): string | undefined {
  const [thrown] = FAILURES.flatMap((event) => preview()?.channel.last(event) ?? []).flat();
  const { message, title } = (thrown ?? {}) as { message?: string; title?: string };
  return thrown === undefined ? undefined : oneLine(message ?? title ?? 'no message', 1000);
}

function preview(): Preview | undefined {
  return Reflect.get(window, '__STORYBOOK_PREVIEW__') as Preview | undefined;
}
