export interface SavedStorage {
  origin: string;
  local: Record<string, string>;
  session: Record<string, string>;
}

export function savedStorage(): SavedStorage {
  const entries = (storage: Storage) => Object.fromEntries(Object.entries<string>(storage));
  return { origin: location.origin, local: entries(localStorage), session: entries(sessionStorage) };
}

/** Undoes what the page has stored, and keeps it from storing more as it unloads. */
export function resetStorage({ local, session }: Omit<SavedStorage, 'origin'>): void {
  for (const [storage, entries] of [
    [localStorage, local],
    [sessionStorage, session],
  ] as const) {
    storage.clear();
    for (const [key, value] of Object.entries(entries)) storage.setItem(key, value);
  }
  Storage.prototype.setItem = () => {};
  // Loading the same address again would bring both back.
  History.prototype.replaceState.call(history, null, '');
  scrollTo({ top: 0, left: 0, behavior: 'instant' });
}
