// A shop owner's whole path: `sotto add fr`, `sotto init`, and the folder on a static host.
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../support/chromium.js';
import { temporaryFolder } from '../support/folders.js';
import { sotto } from '../support/sotto-command.js';
import { startRegistry } from '../support/stand-in-registry.js';
import { startStaticServer } from '../support/static-server.js';
import { eventually } from './widget-driver.js';

const FRENCH = 'Bonjour, comment puis-je vous aider ?';

test('the widget translates French both ways, and into German once that is added', async () => {
  const registry = await startRegistry();
  const folder = temporaryFolder();
  const [site, models] = [join(folder, 'site'), join(folder, 'models')];
  const install = async (language) => {
    await sotto(['add', language, '--models', models], { env: registry.env });
    await sotto(['init', site, '--models', models]);
  };
  const server = await startStaticServer({ '/': site });
  onTestFinished(server.close);
  const browser = await launchChromium();
  onTestFinished(() => browser.close());

  /** A new shopper writes in French, and the shop replies. Returns the page. */
  async function talk(shopLanguage, question, reply) {
    const page = await browser.newPage();
    await page.goto(server.url);
    const chat = page.locator('sotto-chat');
    await chat.evaluate((element, language) => {
      element.setAttribute('shop-language', language);
      element.setAttribute('customer-language', 'fr-FR');
    }, shopLanguage);
    await chat.locator('[part=launcher]').click();
    await page.getByRole('textbox').fill(FRENCH);
    await page.getByRole('textbox').press('Enter');
    const texts = (language) => page.getByRole('log').locator(`[lang=${language}]`).allTextContents();
    await eventually(() => texts(shopLanguage)).toEqual([question]);
    await chat.evaluate((element, text) => element.receive({ text }), reply);
    await eventually(() => texts('fr-FR')).toEqual([FRENCH, 'Merci.']);
    return page;
  }

  await install('fr');
  await talk('en', 'Hello, how can I help you?', 'Thank you.');

  await install('de');
  const page = await talk('de', 'Hallo, wie kann ich Ihnen helfen?', 'Vielen Dank.');
  // As a string, because Vitest rewrites an import() in a function.
  const result = await page.evaluate(`import('/sotto/sotto.js')
    .then(({ Conversation }) => Conversation.create({ languages: { customer: 'fr', agent: 'de' } }))
    .then((chat) => chat.translate({ sender: 'customer', text: '${FRENCH}' }))`);
  expect(result).toMatchObject({ text: 'Hallo, wie kann ich Ihnen helfen?', via: 'en' });
});
