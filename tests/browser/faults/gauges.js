import { on } from 'node:events';

/** The JavaScript heap of each of the page's workers, in bytes. Playwright has no session for a worker. */
async function workerHeaps(devtools) {
  const { browserContextId } = (await devtools.send('Target.getTargetInfo')).targetInfo;
  const { targetInfos } = await devtools.send('Target.getTargets');
  const heaps = [];
  for (const { type, targetId, ...target } of targetInfos) {
    if (type !== 'worker' || target.browserContextId !== browserContextId) continue;
    const { sessionId } = await devtools.send('Target.attachToTarget', { targetId });
    const send = async (method) => {
      const messages = on(devtools, 'Target.receivedMessageFromTarget');
      await devtools.send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id: 1, method }) });
      for await (const [{ message }] of messages) {
        const { id, result } = JSON.parse(message);
        if (id) return result;
      }
    };
    await send('HeapProfiler.collectGarbage');
    heaps.push((await send('Runtime.getHeapUsage')).usedSize);
    await devtools.send('Target.detachFromTarget', { sessionId });
  }
  return heaps;
}

/** What the engine says of its memory. An instance with the widget's settings shares the widget's engine. */
export function inspectEngine(page) {
  return page.evaluate(`import('/sotto/index.js').then(async ({ Translator }) => {
    const translator = await Translator.create({ sourceLanguage: 'en', targetLanguage: 'de' });
    return translator.inspect().finally(() => translator.destroy());
  })`);
}

/** What a page and its one worker hold once their garbage is collected. */
export async function measure(page) {
  const { memoryBytes, allocatedBytes } = await inspectEngine(page);
  const devtools = await page.context().newCDPSession(page);
  // A node that the first pass frees may have held on to a script's objects.
  for (let pass = 0; pass < 2; pass++) await devtools.send('HeapProfiler.collectGarbage');
  const { usedSize: pageHeap } = await devtools.send('Runtime.getHeapUsage');
  const { nodes, jsEventListeners: listeners } = await devtools.send('Memory.getDOMCounters');
  const [workerHeap] = await workerHeaps(devtools);
  await devtools.detach();
  return { memoryBytes, allocatedBytes, pageHeap, workerHeap, nodes, listeners };
}

/** The time that the browser's running processes have taken so far. */
export async function processorSeconds(page) {
  const devtools = await page.context().browser().newBrowserCDPSession();
  const { processInfo } = await devtools.send('SystemInfo.getProcessInfo');
  await devtools.detach();
  return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}
