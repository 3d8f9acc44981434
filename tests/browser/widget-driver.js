import { expect } from 'vitest';

/** Waits as long as loading a model may take on a busy machine. */
export const eventually = (read) => expect.poll(read, { timeout: 40_000 });

/** One side of the conversation, found as a person finds it: by roles and labels. */
function side(root, label) {
  const composer = root.getByRole('textbox', { name: label });
  const messages = root.getByRole('log').getByRole('article');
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
    statuses: async () => (await messages.locator('[part=status]').allInnerTexts()).map((text) => text.split(' ·')[0]),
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
    async clear() {
      await shopper.button('Verlauf löschen').click();
      await shopper.button('Löschen').click();
    },
  };
}

export const agentOf = (page) => side(page.getByRole('region', { name: 'Agent’s view' }), 'Your reply');

/** The names of everything that the page's origin has stored. */
export const storedNames = (page) =>
  page.evaluate(async () => [
    ...(await indexedDB.databases()).map(({ name }) => name),
    ...(await caches.keys()),
    ...Object.keys(localStorage),
    ...Object.keys(sessionStorage),
  ]);
