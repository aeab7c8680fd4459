import { render } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

import { useAddress } from './address.js';
import { GuardView } from './guard/view.js';
import { InputView } from './input/view.js';
import { Announcer } from './parts/announcer.js';
import { Displaced } from './parts/displaced.js';
import { focusHeading } from './parts/intro.js';
import { Notice } from './parts/notice.js';
import { ThemeButton } from './parts/theme.js';
import { Welcome } from './parts/welcome.js';
import { SessionView } from './session/view.js';
import { VIEWS } from './state.js';

declare const CORA_VERSION: string;

const BODIES = { guard: GuardView, session: SessionView, input: InputView };

function Playground() {
  const { view, linkFault, ...props } = useAddress();
  const shown = useRef(view);

  // No page is loaded, so the title and the focus are what tell a screen reader of another view.
  useLayoutEffect(() => {
    if (view) document.title = `${VIEWS[view]} · CORA playground`;
    if (shown.current) focusHeading();
    shown.current = view;
  }, [view]);

  if (!view) return null;
  const Body = BODIES[view];
  return (
    <>
      <header class="top">
        <button class="skip button" onClick={focusHeading}>
          Skip to the content
        </button>
        <p class="brand">
          <img src="icon.svg" alt="" width="28" height="28" />
          <span>
            <b>CORA</b> playground
          </span>
        </p>
        <nav aria-label="Views">
          {Object.entries(VIEWS).map(([name, title]) => (
            <a key={name} href={`#${name}`} aria-current={name === view ? 'page' : undefined}>
              {title}
            </a>
          ))}
        </nav>
        <ThemeButton />
      </header>
      <main>
        <div role="alert">
          {linkFault && (
            <Notice id="link-fault" tone="red" icon="warn" title="This link cannot be opened">
              <p>{linkFault}</p>
            </Notice>
          )}
        </div>
        <Welcome />
        <Displaced {...props} />
        <Body {...props} />
        <Announcer />
      </main>
      <footer class="note">
        CORA {CORA_VERSION}. This page runs the same WebAssembly as <code>cora hook</code>, over files in memory.
        Nothing that you type leaves your browser. <a href="licenses.txt">Licenses</a>
      </footer>
    </>
  );
}

render(<Playground />, document.body);
