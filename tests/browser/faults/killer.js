/**
 * Runs in the page. Each event that IndexedDB or a worker gives the page is a step, and `window.stopAt(steps, how)` acts
 * in place of a later one. `freeze` and `abort` end the page's work there, as its death would: no further event gets
 * through, and the write under way is committed as far as it has come, or not at all. `worker` terminates the workers.
 */
export function installKiller() {
  const workers = [];
  let [stepsLeft, how, frozen] = [Infinity, undefined, false];
  window.stopAt = (...plan) => {
    [stepsLeft, how] = plan;
    window.stopped = false;
  };
  window.killWorkers = () => workers.splice(0).forEach((worker) => worker.terminate());

  function step({ type, target }) {
    if (stepsLeft-- !== 0) return;
    window.stopped = true;
    frozen = how === 'freeze' || how === 'abort';
    if (how === 'abort' && type === 'success') target.transaction?.abort();
    if (how === 'worker') window.killWorkers();
  }

  const watched = new WeakSet();
  for (const { prototype } of [IDBRequest, IDBTransaction, Worker]) {
    prototype.addEventListener = function (...args) {
      const listen = EventTarget.prototype.addEventListener.bind(this);
      if (!watched.has(this)) {
        watched.add(this);
        if (this instanceof Worker) workers.push(this);
        for (const type of ['success', 'complete', 'message', 'error', 'abort']) {
          listen(type, (event) => {
            step(event);
            if (frozen) event.stopImmediatePropagation();
          });
        }
      }
      listen(...args);
    };
  }
}

/** Kills a tab's process, which gets no chance to finish anything. */
export async function crash(page) {
  const devtools = await page.context().newCDPSession(page);
  const crashed = page.waitForEvent('crash');
  devtools.send('Page.crash').catch(() => undefined);
  await crashed;
  await page.close();
}
