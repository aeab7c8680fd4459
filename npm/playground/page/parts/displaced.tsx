import type { ViewProps } from '../state.js';
import { focusHeading } from './intro.js';

/** Offers back what a link took the place of. */
export function Displaced({ state: { displaced }, change }: Pick<ViewProps, 'state' | 'change'>) {
  if (!displaced) return null;
  const button = (label: string, part: object) => (
    <button
      class="button"
      onClick={() => {
        change({ ...part, displaced: undefined });
        focusHeading();
      }}
    >
      {label}
    </button>
  );
  return (
    <div class="card own-config displaced">
      <p>A link replaced your {Object.keys(displaced).join(' and your ')}.</p>
      <div class="row">
        {button('Bring mine back', displaced)}
        {button('Discard mine', {})}
      </div>
    </div>
  );
}
