import type { Translation } from '../../conversation.js';
import { hasCode } from '../../errors.js';
import type { Sender } from '../../history.js';
import type { Announce } from '../events.js';
import type { Transcript } from '../history/transcript.js';
import { sameLanguage } from '../languages.js';
import type { Draft, Message, Rendering } from '../message.js';
import type { Settings } from '../settings.js';
import type { Conversations } from './conversations.js';
import { Guess } from './guess.js';

/** What translating needs to know of a message. */
export type Source = Pick<Draft, 'sender' | 'text' | 'languages' | 'product'> & Partial<Message>;

/** Translates messages in the light of the history. */
export class Interpreter {
  readonly #conversations: Conversations;
  readonly #transcript: Transcript;
  readonly #settings: () => Settings;
  readonly #announce: Announce;
  #guess: Guess | undefined;

  constructor(conversations: Conversations, transcript: Transcript, settings: () => Settings, announce: Announce) {
    this.#conversations = conversations;
    this.#transcript = transcript;
    this.#settings = settings;
    this.#announce = announce;
  }

  /** `begun` is what came before in the same message. */
  async translate(source: Source, begun: Draft[] = []): Promise<Rendering> {
    const { text, languages } = source;
    // A photo or an address need not wait for the model.
    if (!text.trim()) return { text, warnings: [] };
    return this.preview(source, begun).catch((error: unknown) => {
      // Where nothing needs translating, an engine that did not start is no loss.
      if (sameLanguage(languages.customer, languages.agent)) return { text, warnings: [] };
      throw error;
    });
  }

  /** The whole result, with its alternatives. */
  async preview(source: Source, begun: Draft[] = []): Promise<Translation> {
    const attempt = () => this.#request(source, begun, false);
    // A phone that is short of memory kills workers, and the next call starts another.
    const translation = await attempt().catch((error: unknown) => {
      if (!hasCode(error, 'worker-died')) throw error;
      return attempt();
    });
    const { sender, text } = source;
    if (this.#settings().explain) this.#announce('sotto-explanation', { sender, text, translation });
    return translation;
  }

  /** Begins the translation of what may be the next message, if the model has nothing else to do. It leaves no trace. */
  anticipate(source: Source): void {
    const idle = this.#conversations.ready && this.#transcript.messages.every(({ status }) => status !== 'pending');
    if (idle && source.text.trim()) this.#request(source, [], true).catch(() => undefined);
  }

  /** A text that is no turn of the conversation. One that is read back must not be helped by what was meant. */
  async translateAlone(
    sender: Sender,
    text: string,
    { languages, product }: Omit<Source, 'sender' | 'text'>,
  ): Promise<string> {
    return this.#conversations.use(languages, async (conversation) => {
      conversation.product = product;
      return (await conversation.translate({ sender, text }, { history: [] })).text;
    });
  }

  /** How much of a growing text is whole sentences. */
  finishedLength({ sender, text, languages }: Draft): Promise<number> {
    return this.#conversations.use(languages, (conversation) => conversation.finishedLength({ sender, text }));
  }

  #request(source: Source, begun: Draft[], early: boolean): Promise<Translation> {
    const { id, sender, text, languages, product, order = Infinity } = source;
    return this.#conversations.use(languages, async (conversation) => {
      // The stored history is the only memory, so a reload, a second tab and a deleted message all count.
      const earlier = (await this.#transcript.contextOf(order)).filter(
        (other) => other.id !== id && other.text && sameLanguage(other.languages.customer, languages.customer),
      );
      const history = [...earlier, ...begun].map(({ sender, text, translation, corrected }) => ({
        sender,
        text,
        translation,
        corrected,
      }));
      const { context, explain } = this.#settings();
      const options = { history, context, explain };
      const request = JSON.stringify([sender, text, product, options]);
      const translate = (signal: AbortSignal) => {
        conversation.product = product;
        return conversation.translate({ sender, text }, { ...options, signal });
      };
      let guess = this.#guess;
      if (!guess?.answers(conversation, request)) {
        guess?.drop();
        guess = new Guess(conversation, request, translate);
      }
      this.#guess = early ? guess : undefined;
      return guess.result;
    });
  }
}
