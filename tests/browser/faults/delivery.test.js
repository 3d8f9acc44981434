// Messages go both ways while connections drop, answers get lost, pages reload and a second tab is open.
import { expect, onTestFinished, test } from 'vitest';
import { SERVICES } from '../../transports/services.js';
import { eventually } from '../widget-driver.js';
import { startShop } from '../widget-shop.js';
import { deck, LONG, report, SEED } from './runs.js';

const COUNT = LONG ? 200 : 20;
/** How far the shopper may write ahead of what has arrived, so that every mishap meets messages on their way. */
const LEAD = 4;
const FAULTS = ['lose-answer', 'drop', 'late'];

const blanks = (count) => Array(count).fill(undefined);

/** Every fifth text is written twice running, which is not a double. */
const script = (word) => Array.from({ length: COUNT }, (_, index) => `${word} ${index % 5 === 4 ? index - 1 : index}`);

/** The agent reads the original last, under its translation or under the mark that it has none. */
const originalIn = (text) => text.match(/Frage \d+/g)?.at(-1) ?? text;

async function wholeHistory({ shopper }) {
  const earlier = shopper.button('Frühere Nachrichten anzeigen');
  // Another page of the history may come, and take the button away, between the look and the click.
  while (await earlier.count()) await earlier.evaluateAll((buttons) => buttons[0]?.click());
  return shopper.part('original').allTextContents();
}

test.each(SERVICES.filter(({ twoWay }) => twoWay))(
  `$name: ${COUNT} messages each way arrive once and in order`,
  async ({ name, start }) => {
    const desk = await start();
    onTestFinished(desk.close);
    // On a busy machine, a request from a page that is reloading can take a while to arrive.
    if ('chatwoot-timeout' in desk.settings) desk.settings['chatwoot-timeout'] = '1';
    const shop = await startShop({ models: 'tiny', transport: desk.settings });
    const openTab = async () => {
      const tab = await shop.visit();
      await tab.shopper.open();
      return tab;
    };
    const tabs = [await openTab(), await openTab()];
    const mishaps = {
      disconnect: () => desk.dropConnections(),
      reload: (index) => tabs[index].page.reload(),
      async close(index) {
        await tabs[index].page.close();
        tabs[index] = await openTab();
      },
    };

    const met = {};
    const counting = (draw) => () => {
      const card = draw();
      if (card) met[card] = (met[card] ?? 0) + 1;
      return card;
    };
    const nextTab = deck([0, 0, 1, 1], SEED);
    const nextMishap = counting(
      deck(['disconnect', 'disconnect', 'reload', 'reload', 'close', ...blanks(13)], SEED + 1),
    );
    const forMessage = counting(deck([...FAULTS, ...blanks(9)], SEED + 2));
    const forOther = deck(['lose-answer', ...blanks(49)], SEED + 3);
    desk.setFaults((carriesMessage) => (carriesMessage ? forMessage() : forOther()));

    const [questions, answers] = [script('Frage'), script('Answer')];
    const arrived = () => desk.received().map(originalIn);
    for (const [index, question] of questions.entries()) {
      await tabs[nextTab()].call('send', question);
      await eventually(() => arrived().length).toBeGreaterThan(Math.max(0, index - LEAD));
      await desk.reply(answers[index]);
      await mishaps[nextMishap()]?.(nextTab());
    }

    // A double would stand before these last words, so there is no need to wait for one.
    await tabs[0].call('send', questions[questions.push(`Frage ${COUNT}`) - 1]);
    await desk.reply(answers[answers.push(`Answer ${COUNT}`) - 1]);
    await eventually(() => arrived().at(-1)).toBe(questions.at(-1));
    expect(arrived()).toEqual(questions);
    for (const tab of tabs) {
      await eventually(() => tab.shopper.part('original').allTextContents()).toContain(answers.at(-1));
      const shown = await wholeHistory(tab);
      expect(shown.filter((text) => text.startsWith('Answer'))).toEqual(answers);
      expect(shown.filter((text) => !text.startsWith('Answer'))).toEqual(questions);
      await eventually(tab.shopper.deliveries).toEqual(questions.map(() => expect.stringMatching(/^G|^Ohne/)));
    }
    expect(Object.keys(met).sort()).toEqual([...Object.keys(mishaps), ...FAULTS].sort());
    report(`${name}, seed ${SEED}: ${JSON.stringify(met)}`);

    const secrets = desk.secrets();
    const told = [
      shop.written(),
      ...(await Promise.all(
        tabs.map(({ page }) => page.evaluate(() => location.href + JSON.stringify(window.events))),
      )),
    ];
    expect(shop.written()).toContain('Sotto: ');
    expect(secrets.length).toBeGreaterThan(0);
    for (const secret of secrets) expect(told.join()).not.toContain(secret);
  },
);
