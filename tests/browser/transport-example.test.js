// The example in docs/transports.md, exactly as it stands there.
import { expect, test } from 'vitest';
import { examples } from '../manual/examples.js';
import { eventually } from './widget-driver.js';
import { startShop } from './widget-shop.js';

test('the documented transport holds a conversation, through a lost answer and a reload', async () => {
  const [script, html] = examples('own transport').map(({ text }) => text);
  const [, attributes] = /<sotto-chat (.*?)>/.exec(html);
  const shop = await startShop({
    attributes: `${attributes} customer-language="de"`,
    head: `<script type="module">${script}</script>`,
  });

  const stored = new Map();
  const replies = [];
  const secrets = new Set();
  let losses = 1;
  shop.context.on('request', (request) => {
    if (request.url().includes('/desk/')) secrets.add(request.headers().authorization);
  });
  await shop.context.route('**/desk/messages/*', (route) => {
    stored.set(route.request().url(), route.request().postDataJSON().text);
    return losses-- > 0 ? route.abort() : route.fulfill({ status: 204 });
  });
  await shop.context.route('**/desk/replies?*', (route) => {
    const after = new URL(route.request().url()).searchParams.get('after');
    return route.fulfill({ json: replies.slice(replies.findIndex(({ id }) => id === after) + 1) });
  });

  replies.push({ id: 'a+1', text: 'Welcome', time: Date.now() });
  const { page, shopper } = await shop.visit();
  await shopper.open();
  await eventually(shopper.bubbles).toEqual(['Welcome']);
  await shopper.say('Die Jacke ist zu klein.');
  await eventually(shopper.deliveries).toEqual(['Ohne Übersetzung gesendet']);
  expect([...stored.values()]).toEqual(['Die Jacke ist zu klein.']);

  await page.goto('about:blank');
  replies.push({ id: 'a+2', text: 'Send it back.', time: Date.now() });
  await page.goBack();
  await eventually(shopper.bubbles).toEqual(['Welcome', 'Die Jacke ist zu klein.', 'Send it back.']);
  expect([...secrets]).toEqual([expect.stringMatching(/^Bearer [\da-f-]{36}$/)]);
});
