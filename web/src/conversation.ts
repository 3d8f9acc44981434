import { requireObject, requireOneOf, requireString } from './arguments.js';
import type { CallOptions, CreateOptions, EngineInfo, Product } from './options.js';
import type { Warning } from './protocol.js';
import { Session } from './session.js';

export type Sender = 'customer' | 'agent';

/** The language that each side writes and reads. */
export type Languages = Record<Sender, string>;

export interface ConversationOptions extends CreateOptions {
  languages: Languages;
}

export interface Message {
  sender: Sender;
  text: string;
}

export interface Translation {
  text: string;
  /** From 0 to 1: how sure the model was. */
  confidence: number;
  /** What may have been lost. Show the original beside a translation that has any. */
  warnings: Warning[];
  alternatives: string[];
  /** The language in between, when no pack covers the pair itself. */
  via: string | null;
  /** How many tokens the model wrote. */
  tokens: number;
}

function senderOf(message: Message): Sender {
  return requireOneOf(requireObject(message, 'message').sender, 'sender', ['customer', 'agent']);
}

/** Translates each message of a chat into the language of the other side. */
export class Conversation {
  readonly languages: Readonly<Languages>;
  /** The greatest length of a message. */
  readonly inputQuota: number;
  readonly #session: Session;

  /** Resolves when both directions are ready. */
  static async create(options: ConversationOptions): Promise<Conversation> {
    const languages = requireObject(requireObject(options, 'options').languages, 'languages');
    const customer = requireString(languages.customer, 'languages.customer');
    const agent = requireString(languages.agent, 'languages.agent');
    const directions = [
      { from: customer, to: agent },
      { from: agent, to: customer },
    ];
    // A shop's customers have many languages, so a column headed "target" cannot be taken for this one's.
    return new Conversation({ customer, agent }, await Session.open(directions, { source: agent }, options));
  }

  private constructor(languages: Languages, session: Session) {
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

  async translate(message: Message, options?: CallOptions): Promise<Translation> {
    const direction = senderOf(message) === 'customer' ? 0 : 1;
    const result = await this.#session.translate(direction, message.text, options?.signal);
    return { ...result, alternatives: [], via: this.#session.via(direction) };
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
