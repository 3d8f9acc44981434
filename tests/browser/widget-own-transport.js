import { eventually } from './widget-driver.js';
import { startShop } from './widget-shop.js';

/** A transport as a developer would plug it in. It passes every call on to the test. */
const SCRIPT = `<script type="module">
  import { defineTransport, TransportError } from '/sotto/sotto.js';
  defineTransport('own', (host) => {
    window.host = host;
    const call = (name) => async (value) => {
      const failure = await window.desk(name, value, host.context());
      if (failure) throw new TransportError(...failure);
    };
    return Object.fromEntries(['connect', 'send', 'typing', 'seen', 'close'].map((name) => [name, call(name)]));
  });
</script>`;

/**
 * A shop whose transport is the test. `desk.calls(name)` lists the arguments so far. `desk.onSend` may stall an
 * attempt, or fail it by returning the arguments of a `TransportError`. `desk.received` has the messages that passed.
 */
export async function startShopWithDesk({ head = '', ...options } = {}) {
  const shop = await startShop({ models: 'tiny', transport: { transport: 'own' }, head: SCRIPT + head, ...options });
  const calls = [];
  const desk = {
    received: [],
    onSend: () => undefined,
    calls: (name) => calls.filter((call) => call.name === name).map(({ value }) => value),
    texts: () => desk.received.map(({ text }) => text),
  };
  await shop.context.exposeFunction('desk', async (name, value, context) => {
    calls.push({ name, value });
    if (name !== 'send') return undefined;
    const failure = await desk.onSend(value);
    if (!failure) desk.received.push({ ...value, context });
    return failure;
  });
  async function visit(path) {
    const tab = await shop.visit(path);
    const host = async (method, value) => {
      await eventually(() => tab.page.evaluate(() => 'host' in window)).toBe(true);
      return tab.page.evaluate(([name, argument]) => window.host[name](argument), [method, value]);
    };
    return { ...tab, host };
  }
  return { ...shop, desk, visit };
}
