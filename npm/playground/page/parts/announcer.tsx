import { useEffect } from 'preact/hooks';

/** Long enough for a screen reader to echo what was typed, and for the typing to pause. */
const PAUSE_MS = 500;

/** It is in the page from the start, since a live region that arrives with its text is often not read. */
export function Announcer() {
  return <div id="announcer" class="unseen" role="status" />;
}

/** Has a screen reader say `text`, once it has changed and come to rest. */
export function useAnnouncement(text: string | undefined): void {
  useEffect(() => {
    if (!text) return;
    const timer = setTimeout(() => document.getElementById('announcer')?.replaceChildren(text), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
}
