import { expect, onTestFinished } from 'vitest';
import { HELLO } from '../web/library-contract.js';
import { eventually, shopperOf } from './widget-driver.js';

export const CHAT = '<sotto-chat shop-language="en" customer-language="de"';

/** Runs in the page, since not every browser tells its driver what the console shows. */
function recordFaults() {
  window.faults = [];
  console.error = (...parts) => window.faults.push(parts.join(' '));
  addEventListener('error', ({ message }) => window.faults.push(message));
  addEventListener('unhandledrejection', ({ reason }) => window.faults.push(String(reason)));
  addEventListener('securitypolicyviolation', (event) =>
    window.faults.push(`${event.effectiveDirective} blocked ${event.blockedURI}`),
  );
}

/** Opens a page in a new profile. `faults()` are its errors, logged or uncaught, and what its policy blocked. */
export async function visit(browser, url) {
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  await page.addInitScript(recordFaults);
  await page.goto(url);
  return { page, shopper: shopperOf(page), faults: () => page.evaluate(() => window.faults) };
}

/** The shopper writes in the open chat, and the shop answers. Each must get the other's words translated. */
export async function expectTranslatedExchange({ page, shopper }) {
  const chat = page.locator('sotto-chat');
  await chat.evaluate((element) => {
    window.translations = [];
    // On a busy machine the message may go out first, and its translation follow.
    for (const type of ['sotto-message', 'sotto-translation']) {
      element.addEventListener(type, ({ detail }) => window.translations.push(detail.translation?.text));
    }
  });
  await shopper.say(HELLO.de);
  await eventually(() => page.evaluate(() => window.translations.at(-1) ?? '')).toMatch(/\bhelp\b/);
  await chat.evaluate((element, text) => element.receive({ text }), HELLO.en);
  await eventually(async () => (await shopper.bubbles()).at(-1)).toMatch(/^Hallo, wie kann ich/);
}

export async function expectMainFlow(browser, url) {
  const tab = await visit(browser, url);
  await tab.shopper.open();
  await expectTranslatedExchange(tab);
  expect(await tab.faults()).toEqual([]);
  return tab;
}
