import { requireObject, requireOneOf, requireString } from './arguments.js';
import type { CallOptions, CreateOptions, EngineInfo } from './options.js';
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
  warnings: string[];
  alternatives: string[];
  /** The language in between, when no pack covers the pair itself. */
  via: string | null;
  /** How many tokens the model wrote. */
  tokens: number;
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
    return new Conversation({ customer, agent }, await Session.open(directions, options));
  }

  private constructor(languages: Languages, session: Session) {
    this.languages = languages;
    this.inputQuota = session.inputQuota;
    this.#session = session;
  }

  async translate(message: Message, options?: CallOptions): Promise<Translation> {
    const sender = requireOneOf(requireObject(message, 'message').sender, 'sender', ['customer', 'agent']);
    const direction = sender === 'customer' ? 0 : 1;
    const result = await this.#session.translate(direction, message.text, options?.signal);
    return { ...result, warnings: [], alternatives: [], via: this.#session.via(direction) };
  }

  inspect(): Promise<EngineInfo> {
    return this.#session.inspect();
  }

  /** Rejects running and later calls, and frees what no other instance uses. */
  destroy(): void {
    this.#session.destroy();
  }
}
