import type * as Sotto from 'sotto-chat';
import { inCheckout } from '../paths.js';
import { timed, type Contender } from '../race.js';
import { atMost, printComparisons, printHeading, printTimings } from '../report.js';
import { FROM, TO } from '../workload.js';
import type { Suite } from './suite.js';

/** What the conversation costs the starter pack, through the library. */
export const againstNoContext: Suite = async (meterFor) => {
  const meter = meterFor('starter');
  const { Conversation } = (await import(inCheckout('dist/node/index.js'))) as typeof Sotto;
  const chat = await Conversation.create({ languages: { agent: FROM, customer: TO }, models: meter.pack.models });

  // The customer answers each message with its translation, so the turns have a chat's lengths in both languages.
  const talk: Sotto.EarlierMessage[] = [];
  for (const text of meter.workload.warmUp.slice(0, 100)) {
    const { text: translation } = await chat.translate({ sender: 'agent', text });
    talk.push({ sender: 'agent', text, translation }, { sender: 'customer', text: translation, translation: text });
  }
  const after = (name: string, turns: number): Contender => {
    const history = turns > 0 ? talk.slice(-turns) : [];
    const translate = async (text: string) => (await chat.translate({ sender: 'agent', text }, { history })).text;
    return { name, translate: (text) => timed(() => translate(text)) };
  };
  const times = await meter.messages([after('No earlier turn', 0), after('Turn 10', 9), after('Turn 200', 199)]);
  chat.destroy();

  const [none, early, late] = times;
  printHeading(meter, `Node ${process.versions.node}`);
  return {
    ratio: none.medianMs / late.medianMs,
    messages: printTimings('One message at a time', times),
    ...printComparisons('without', [atMost('context', late, none, 1.5), atMost('length', late, early, 1)]),
  };
};
