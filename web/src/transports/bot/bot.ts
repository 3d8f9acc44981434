import { describeContext } from '../agent-text.js';
import { requireAddress } from '../check-settings.js';
import { hasStatus } from '../http.js';
import { Lifetime } from '../lifetime.js';
import type { BotSettings } from '../settings.js';
import { TransportError, type Outgoing, type Transport, type TransportHost } from '../transport.js';
import { complete, type Turn } from './completion.js';

/** How much of the conversation a bot is reminded of, in UTF-16 units: about 2,000 tokens. */
const MEMORY = 8_000;

/** A message and its reply, in the shop's language. */
interface Exchange {
  id: string;
  question: string;
  answer: string;
}

/**
 * A bot behind an endpoint in the style of OpenAI's. The endpoint keeps nothing, so the conversation is kept in the
 * state, and a question that is asked again doubles nothing.
 */
export function createBot(settings: BotSettings, host: TransportHost): Transport {
  return new Bot(settings, host);
}

class Bot implements Transport {
  readonly #url: URL;
  readonly #settings: BotSettings;
  readonly #lifetime: Lifetime;

  constructor(settings: BotSettings, host: TransportHost) {
    const page = 'document' in globalThis ? document.baseURI : undefined;
    this.#url = requireAddress('bot-url', settings['bot-url'], 'http', page);
    this.#settings = settings;
    this.#lifetime = new Lifetime(host);
  }

  /** A bot never writes first, and the only way to try its endpoint is to ask something. */
  connect(): Promise<void> {
    return Promise.resolve();
  }

  async send(message: Outgoing): Promise<void> {
    if (message.photos?.length) throw new TransportError('refused', 'Photos cannot be sent to a bot.');
    const { host } = this.#lifetime;
    const past = ((await host.state.get('exchanges')) ?? []) as Exchange[];
    const id = `bot-${message.id}`;
    let exchange = past.find((earlier) => earlier.id === id);
    if (!exchange) {
      const question = [message.translation ?? message.text, message.email].filter(Boolean).join('\n');
      exchange = { id, question, answer: await this.#ask(id, question, past) };
      // Stored first, so that the bot remembers the very answer that the shopper gets, wherever a reload falls.
      await host.state.set('exchanges', latest([...past, exchange]));
    }
    await host.receive({ id, text: exchange.answer, time: Date.now() });
  }

  close(): void {
    this.#lifetime.close();
  }

  async #ask(id: string, question: string, past: Exchange[]): Promise<string> {
    const { host, signal } = this.#lifetime;
    const request = { model: this.#settings['bot-model'], messages: this.#turns(past, question) };
    const show = (text: string) => host.notify({ type: 'partial', id, text });
    show('');
    try {
      const answer = await complete(this.#url, request, signal, show);
      if (answer) return answer;
      throw new TransportError('refused', 'The bot at bot-url gave an empty reply.');
    } catch (error) {
      if (![400, 413, 422].some((status) => hasStatus(error, status))) throw error;
      // This is also how endpoints say that a conversation has outgrown the model's context.
      if (past.length > 0) return this.#ask(id, question, past.slice(Math.ceil(past.length / 2)));
      throw new TransportError('refused', 'The bot at bot-url refused a message. If it refuses all, check bot-model.');
    }
  }

  #turns(past: Exchange[], question: string): Turn[] {
    const prompt = this.#settings['bot-prompt'];
    const turns: Turn[] = past.flatMap((exchange) => [
      { role: 'user', content: exchange.question },
      { role: 'assistant', content: exchange.answer },
    ]);
    // The product's name is the page's text, so it is not given the authority of the system message.
    const { product } = describeContext(this.#lifetime.host.context());
    turns.push({ role: 'user', content: product ? `(I am looking at: ${product})\n${question}` : question });
    return prompt ? [{ role: 'system', content: prompt }, ...turns] : turns;
  }
}

/** The last exchanges that fit the memory, and at least one. */
function latest(exchanges: Exchange[]): Exchange[] {
  let length = 0;
  const tooOld = exchanges.findLastIndex(
    ({ question, answer }) => (length += question.length + answer.length) > MEMORY,
  );
  return exchanges.slice(Math.min(tooOld + 1, exchanges.length - 1));
}
