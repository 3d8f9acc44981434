import { expect } from 'vitest';
import { PATIENCE } from '../support/patience.js';

export const eventually = (read) => expect.poll(read, { timeout: PATIENCE });

/** One side of the conversation, found as a person finds it: by roles and labels. */
function side(root, label) {
  const composer = root.getByRole('textbox', { name: label });
  const messages = root.getByRole('log').getByRole('article');
  const labels = async (part) =>
    (await messages.locator(`[part=${part}]`).allInnerTexts()).map((text) => text.split(' ·')[0]);
  return {
    root,
    composer,
    messages,
    button: (name) => root.getByRole('button', { name, exact: true }),
    async say(text) {
      await composer.fill(text);
      await composer.press('Enter');
    },
    /** The main text of each message. */
    bubbles: () => messages.locator('[part=bubble] [lang]').allTextContents(),
    /** The texts that are marked as being in a language. */
    texts: (language) => messages.locator(`[lang=${language}]`).allTextContents(),
    statuses: () => labels('status'),
    deliveries: () => labels('delivery'),
    part: (name) => root.locator(`[part=${name}]`),
  };
}

export function shopperOf(page) {
  const launcher = page.getByRole('button', { name: 'Chat öffnen' });
  const shopper = side(page.getByRole('dialog', { name: 'Chat' }), 'Ihre Nachricht');
  return {
    ...shopper,
    launcher,
    async open() {
      await launcher.click();
      await shopper.composer.waitFor();
    },
    openMenu: () => shopper.button('Datenschutz und Verlauf').click(),
    async clear() {
      await this.openMenu();
      await shopper.button('Verlauf löschen').click();
      await shopper.button('Löschen').click();
    },
  };
}

/** The shopper's view where it lies in the page. */
export const counterOf = (page) => side(page.getByRole('region', { name: 'Kundenservice' }), 'Ihre Nachricht');

export const agentOf = (page) => side(page.getByRole('region', { name: 'Agent’s view' }), 'Your reply');

export const hasFocus = (locator) => locator.evaluate((element) => element.matches(':focus'));

/** The names of everything that the page's origin has stored. */
export const storedNames = (page) =>
  page.evaluate(async () => [
    ...(await indexedDB.databases()).map(({ name }) => name),
    ...(await caches.keys()),
    ...Object.keys(localStorage),
    ...Object.keys(sessionStorage),
  ]);

/** Runs in the page: the names of the library's own files that it has stored. */
export const storedCode = async () => {
  const stored = await (await caches.open((await caches.keys())[0])).keys();
  return stored.flatMap(({ url }) => url.split('/.code/')[1] ?? []);
};
