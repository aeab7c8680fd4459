import type { ViewProps } from '../state.js';
import { Icon } from './icon.js';
import { focusHeading } from './intro.js';

/** Says that the user's config is in force, and takes it away. */
export function OwnConfig({ state, change }: Pick<ViewProps, 'state' | 'change'>) {
  if (!state.config) return null;
  const remove = () => {
    change({ config: '' });
    focusHeading();
  };
  return (
    <div class="card own-config">
      <details>
        <summary>Your config is in use</summary>
        <pre>{state.config}</pre>
      </details>
      <button class="button" onClick={remove}>
        <Icon name="remove" />
        Remove the config
      </button>
    </div>
  );
}
