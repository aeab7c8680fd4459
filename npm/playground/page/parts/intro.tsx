import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';

import type { Scenario } from '#wasm/hook';

import { Icon } from './icon.js';

const RECEIPT_MS = 6000;

interface Props {
  title: string;
  children: ComponentChildren;
  /** Puts the view's state in the address. */
  updateAddress: () => Promise<void>;
  /** Absent where there is nothing to export. */
  test: (() => Scenario) | undefined;
}

/** A view's heading, and the two ways to share it. */
export function Intro({ title, children, updateAddress, test }: Props) {
  const [receipt, setReceipt] = useState('');
  useEffect(() => {
    const timer = setTimeout(() => setReceipt(''), RECEIPT_MS);
    return () => clearTimeout(timer);
  }, [receipt]);

  const copy = async () => {
    await updateAddress();
    try {
      await navigator.clipboard.writeText(location.href);
      setReceipt('Link copied. It holds all that this view shows.');
    } catch {
      setReceipt('The clipboard is closed to this page. Copy the address bar instead.');
    }
  };
  return (
    <div class="intro">
      <div>
        <h1 tabIndex={-1}>{title}</h1>
        <p>{children}</p>
      </div>
      <div class="row share">
        <button class="button" onClick={() => void copy()}>
          <Icon name="link" />
          Copy link
        </button>
        {test && (
          <button class="button" onClick={() => setReceipt(`Exported as ${download(test())}.`)}>
            <Icon name="download" />
            Export scenario
          </button>
        )}
        <div class="receipt" role="status">
          {receipt && <span>{receipt}</span>}
        </div>
      </div>
    </div>
  );
}

export function focusHeading(): void {
  document.querySelector('h1')?.focus();
}

function download(scenario: Scenario): string {
  const words = scenario.title?.toLowerCase().match(/[a-z0-9]{1,20}/g) ?? ['scenario'];
  const name = `${words.slice(0, 10).join('-')}.json`;
  const href = URL.createObjectURL(new Blob([`${JSON.stringify(scenario, null, 2)}\n`], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
  return name;
}
