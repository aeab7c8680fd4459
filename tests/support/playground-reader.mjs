// Runs in the page: opens a link or presses a step, and reads what is shown once it has settled.
function addReader() {
  // Laying out and painting a thousand states would take most of the time, and only their text is read.
  addEventListener('DOMContentLoaded', () => (document.documentElement.style.display = 'none'));
  const pause = () => scheduler.postTask(() => {}, { priority: 'background' });
  const answered = () =>
    new Promise((resolve) => {
      const watcher = new MutationObserver(() => resolve(watcher.disconnect()));
      watcher.observe(document.body, { subtree: true, attributeFilter: ['aria-busy'] });
    });
  const json = (exchange, kind) => JSON.parse(exchange.querySelector(`.${kind} pre`)?.textContent ?? 'null');
  window.readAfter = async (act, isReady = () => true) => {
    act();
    await pause();
    while (!isReady() || document.querySelector('[aria-busy=true]')) await answered();
    const exchanges = [...document.querySelectorAll('.exchange')];
    return exchanges.map((exchange) => ({ payload: json(exchange, 'event'), reply: json(exchange, 'reply') }));
  };
}
export const prepare = (browser) => browser.addInitScript(addReader);
