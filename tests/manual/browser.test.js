// The manual's HTML, scripts and styles, each in a shop's page in Chromium, with the tiny packs.
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { CHAT, visit } from '../browser/main-flow.js';
import { eventually } from '../browser/widget-driver.js';
import { launchChromium } from '../support/chromium.js';
import { readJson } from '../support/folders.js';
import { DIST, ROOT, TINY_MODELS } from '../support/paths.js';
import { startStaticServer } from '../support/static-server.js';
import { SERVICES } from '../transports/services.js';
import { HELLO } from '../web/library-contract.js';
import { example, examples } from './examples.js';

const SCRIPT = '<script type="module" src="/sotto/sotto.js"></script>';
const WIDGET = `${SCRIPT}${CHAT}></sotto-chat>`;
const FOLDER = { '/sotto/': join(DIST, 'web'), '/sotto/models/': TINY_MODELS };

/** In place of a bundler. */
const imports = Object.fromEntries(
  Object.entries(readJson(ROOT, 'package.json').exports).map(([entry, files]) => [
    entry.replace('.', 'sotto-chat'),
    files.default?.replace('./dist/web', '/sotto'),
  ]),
);

let browser, cdn;
beforeAll(async () => {
  // For one message, optimising the WebAssembly takes longer than all the rest.
  browser = await launchChromium({ args: ['--js-flags=--liftoff-only'] });
  cdn = await startStaticServer(FOLDER, { headers: { 'access-control-allow-origin': '*' } });
});
afterAll(() => Promise.all([browser?.close(), cdn?.close()]));

/** Each text once, by its place in the manual. */
const distinct = (kind) => [...new Map(examples(kind).map(({ place, text }) => [text, [place, text]])).values()];

/** A German shopper's visit to a page with `html`. */
async function visitShop(html, script = '') {
  html = html.replaceAll('https://cdn.example', cdn.url);
  expect(html + script, 'Nothing stands in for this host').not.toMatch(/(http|ws)s?:\/\/(?!127\.0\.0\.1)/);
  const server = await startStaticServer(FOLDER);
  onTestFinished(server.close);
  const head = `<!doctype html><meta charset="utf-8"><script type="importmap">${JSON.stringify({ imports })}</script>`;
  for (const [path, type, body] of [
    [/^\/$/, 'text/html', head + html],
    [/^\/example\.js$/, 'text/javascript', script],
    [/^\/terms\.csv$/, 'text/csv', example('glossary')],
    [/^\/support$/, 'application/json', JSON.stringify({ id: 'reply-1', text: HELLO.en })],
  ]) {
    server.fault(path, () => ({ status: 200, headers: { 'content-type': type }, body }));
  }
  return visit({ newPage: () => browser.newPage({ locale: 'de' }) }, server.url);
}

/** Resolves with the event's detail once the message has its translation. */
const send = (page) =>
  page.locator('sotto-chat').evaluate(async (chat, text) => {
    const { promise, resolve } = Promise.withResolvers();
    for (const type of ['sotto-message', 'sotto-translation']) {
      chat.addEventListener(type, ({ detail }) => detail.translation && resolve(detail));
    }
    await chat.send(text);
    return promise;
  }, HELLO.de);

/** The service that the markup names, if any, and the markup with that one's settings. */
async function connect(html) {
  const service = await SERVICES.find(({ address }) => html.includes(address))?.start();
  if (!service) return { html };
  onTestFinished(service.close);
  const local = (attribute, name) => (name in service.settings ? `${name}="${service.settings[name]}"` : attribute);
  return { service, html: html.replace(/([\w-]+)="[^"]*"/g, local) };
}

const shape = (value) =>
  value.constructor.name === 'Object'
    ? Object.fromEntries(Object.entries(value).map(([name, field]) => [name, shape(field)]))
    : value.constructor.name;

test.each(distinct('widget'))('the widget of %s reads each attribute, and translates', async (_, text) => {
  const { service, html } = await connect(text);
  const spy = `<script>
    const read = new Set(), { getAttribute } = Element.prototype;
    Element.prototype.getAttribute = function (name) { read.add(name); return getAttribute.call(this, name); };
    window.unread = (element) => element.getAttributeNames().filter((name) => !read.has(name));
  </script>`;
  const { page, faults } = await visitShop(spy + (html.includes('sotto.js') ? '' : SCRIPT) + html);
  const detail = await send(page);
  expect(detail.translation.text).toMatch(/\bhelp\b/);
  expect(shape(detail)).toEqual(shape(runInNewContext(`(${example('event detail')})`)));
  if (service) await eventually(service.received).toContainEqual(expect.stringMatching(/\bhelp\b|helfen/));
  const unread = await page.locator('sotto-chat').evaluate((chat) => window.unread(chat));
  expect(unread.filter((name) => text.includes(` ${name}=`))).toEqual([]);
  expect(await faults()).toEqual([]);
});

test("the polyfill's tag defines a Translator", async () => {
  const { page } = await visitShop(`<script>delete window.Translator</script>${example('polyfill tag')}`);
  const pair = { sourceLanguage: 'en', targetLanguage: 'de' };
  expect(await page.evaluate((pair) => window.Translator.availability(pair), pair)).toBe('downloadable');
});

test.each(distinct('script'))('the script of %s runs', async (_, text) => {
  const passesOn = text.includes('sotto-message');
  // A software GPU would take 20 seconds. tests/browser/gpu-library.test.js runs the same calls on one.
  const script = text.replace("device: 'webgpu'", "device: 'cpu'");
  const { page, shopper, faults } = await visitShop(passesOn ? WIDGET : '', script);
  await page.evaluate("import('/example.js').then(() => {})");
  if (passesOn) {
    await shopper.open();
    await send(page);
    await eventually(shopper.bubbles).toEqual([HELLO.de, expect.stringMatching(/^Hallo/)]);
  }
  expect(await faults()).toEqual([]);
});

test.each(distinct('styles'))('each rule of %s restyles the launcher', async (_, text) => {
  const { page, shopper } = await visitShop(WIDGET);
  const look = () =>
    shopper.launcher.evaluate((launcher) => {
      const style = getComputedStyle(launcher);
      return [...style].map((property) => style.getPropertyValue(property));
    });
  for (const content of text.match(/[^}]+\}/g)) {
    const before = await look();
    await page.addStyleTag({ content });
    await eventually(look).not.toEqual(before);
  }
});
