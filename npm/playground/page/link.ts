// An address ends in `#view`, or in `#view/1/state`: the format's version, then JSON, deflated, as base64url.
const VERSION = '1';

/** Also bounds what a short link can inflate to. */
export const MOST_CHARACTERS = 1_000_000;
const MOST_BYTES = 8 * MOST_CHARACTERS;

export async function fragmentOf(view: string, work: unknown): Promise<string> {
  const deflated = new Blob([JSON.stringify(work)]).stream().pipeThrough(new CompressionStream('deflate-raw'));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return `#${view}/${VERSION}/${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

export function viewIn(fragment: string): string {
  return fragment.slice(1).split('/')[0] ?? '';
}

/** Nothing where the fragment only names a view. Rejects with words for the user. */
export async function workIn(fragment: string): Promise<unknown> {
  const [, version, state = ''] = fragment.split('/');
  if (!version) return undefined;
  if (Number(version) > Number(VERSION)) throw new Error('It was made by a newer CORA. Open it in that version.');
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform: (chunk, out) => ((size += chunk.length) > MOST_BYTES ? out.error() : out.enqueue(chunk)),
  });
  try {
    const bytes = Uint8Array.from(atob(state.replaceAll('-', '+').replaceAll('_', '/')), (it) => it.charCodeAt(0));
    const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate-raw'));
    return await new Response(inflated.pipeThrough(limit)).json();
  } catch {
    throw new Error(size > MOST_BYTES ? `It holds more than ${MOST_BYTES / 1e6} MB, which is the limit.` : DAMAGED);
  }
}

export const DAMAGED = 'It was cut short or changed on its way. Ask for the whole link, or for an exported scenario.';
