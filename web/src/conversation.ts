import { requireObject, requireString } from './arguments.js';
import { withTurn, type Turn } from './context.js';
import type { Explanation } from './explanation.js';
import { readHistory, senderOf, type EarlierMessage, type Languages, type Message } from './history.js';
import type { CreateOptions, Device, EngineInfo, Product, TranslateOptions } from './options.js';
import type { Warning } from './protocol.js';
import { Session } from './session.js';

export interface ConversationOptions extends CreateOptions {
  languages: Languages;
  /** What was said before, oldest first. */
  history?: readonly EarlierMessage[];
}

export interface TurnOptions extends TranslateOptions {
  /** Takes the place of what the conversation remembers, from this message on. */
  history?: readonly EarlierMessage[];
}

export interface Translation {
  text: string;
  /** The chance that its least sure sentence is close to what a translator would write. Under 0.5 is unsure. */
  confidence: number;
  /** What may have been lost. Show the original beside a translation that has any. */
  warnings: Warning[];
  /** Up to three other translations of the message, which differ in a word that carries meaning. */
  alternatives: string[];
  /** With `explain`: one for each sentence. */
  explanation?: Explanation[];
  /** The language in between, when no pack covers the pair itself. */
  via: string | null;
  /** How many tokens the model wrote. */
  tokens: number;
  /** Where the translation was finished. */
  device: Device;
}

/** Translates each message of a chat into the language of the other side, in the light of those before it. */
export class Conversation {
  readonly languages: Readonly<Languages>;
  /** The greatest length of a message. */
  readonly inputQuota: number;
  readonly #session: Session;
  /** The turns so far, once those that are under way have their translations. It never rejects. */
  #turns: Promise<Turn[]>;

  /** Resolves when both directions are ready. */
  static async create(options: ConversationOptions): Promise<Conversation> {
    const languages = requireObject(requireObject(options, 'options').languages, 'languages');
    const customer = requireString(languages.customer, 'languages.customer');
    const agent = requireString(languages.agent, 'languages.agent');
    const directions = [
      { from: customer, to: agent },
      { from: agent, to: customer },
    ];
    const turns = readHistory(options.history ?? [], { customer, agent });
    // A shop's customers have many languages, so a column headed "target" cannot be taken for this one's.
    return new Conversation({ customer, agent }, await Session.open(directions, { source: agent }, options), turns);
  }

  private constructor(languages: Languages, session: Session, turns: Turn[]) {
    this.#turns = Promise.resolve(turns);
    this.languages = languages;
    this.inputQuota = session.inputQuota;
    this.#session = session;
  }

  /** A new one holds from the next message on. */
  get product(): Readonly<Product> | undefined {
    return this.#session.product;
  }

  set product(product: Product | undefined) {
    this.#session.product = product;
  }

  async translate(message: Message, options?: TurnOptions): Promise<Translation> {
    const sender = senderOf(message);
    const direction = sender === 'customer' ? 0 : 1;
    const { text } = message;
    const before = options?.history ? Promise.resolve(readHistory(options.history, this.languages)) : this.#turns;
    const translated = this.#session.translate(direction, text, { ...options }, before);
    this.#turns = translated.then(
      async (result) => withTurn(await before, { language: this.languages[sender], text, translation: result.text }),
      () => before,
    );
    const result = await translated;
    return { ...result, via: this.#session.via(direction) };
  }

  /** For a message that is still growing: the length of its complete sentences, which can be translated already. */
  async finishedLength(message: Message): Promise<number> {
    return this.#session.finishedLength(this.languages[senderOf(message)], message.text);
  }

  inspect(): Promise<EngineInfo> {
    return this.#session.inspect();
  }

  /** Rejects running and later calls, and frees what no other instance uses. */
  destroy(): void {
    this.#session.destroy();
  }
}
