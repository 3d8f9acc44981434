import type * as Sotto from 'sotto-chat';
import { printSettings } from '../comparisons.js';
import { describeMessages, printHeading } from '../markdown.js';
import { inCheckout } from '../paths.js';
import { timed, type Contender } from '../race.js';
import { cycle, FROM, TO } from '../workload.js';
import type { Suite } from './suite.js';

const TURNS = 200;

/** What the conversation costs the starter pack, through the library. */
export const againstNoContext: Suite = async (meterFor) => {
  const meter = meterFor('starter');
  const { Conversation } = (await import(inCheckout('dist/node/index.js'))) as typeof Sotto;
  const chat = await Conversation.create({ languages: { agent: FROM, customer: TO }, models: meter.pack.models });

  // The customer answers each message with its translation, so the turns have a chat's lengths in both languages.
  const said = cycle(meter.workload.batch.toReversed(), TURNS / 2);
  const talk = meter.pack.translate(said).flatMap((translation, index): Sotto.EarlierMessage[] => [
    { sender: 'agent', text: said[index] as string, translation },
    { sender: 'customer', text: translation, translation: said[index] },
  ]);
  const atTurn = (turn: number): Contender => {
    const history = talk.slice(TURNS - (turn - 1));
    const translate = async (text: string) => (await chat.translate({ sender: 'agent', text }, { history })).text;
    return { name: `turn ${turn}`, translate: (text) => timed(() => translate(text)) };
  };
  const messages = await meter.messages([atTurn(1), atTurn(10), atTurn(TURNS)]);
  chat.destroy();

  const [first, early, late] = messages;
  printHeading('Context', "The starter pack at `balanced`, in Node's library.", describeMessages(meter));
  printSettings('A message at', messages, [
    { run: late, base: first, factor: 1.5 },
    { run: late, base: early, factor: 1 },
  ]);
  return { ratio: first.medianMs / late.medianMs, messages };
};
