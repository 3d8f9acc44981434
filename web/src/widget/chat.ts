import { requireString, requireWithinLimit } from '../arguments.js';
import type { Sender } from '../conversation.js';
import { Interpreter } from './interpreter.js';
import { detailOf, MAX_LENGTH, randomId, type Draft, type Message, type MessageDetail } from './message.js';
import type { Settings } from './settings.js';
import { Transcript } from './transcript.js';

/** How long a customer's message waits for its translation before the page is given the original, in milliseconds. */
const PATIENCE = 10_000;

export interface ChatOptions {
  /** Names the history. Tabs with the same name share one conversation. */
  name: string;
  settings: () => Settings;
  /** Hands a customer's message to the page: once to send it, and again if its translation comes later. */
  announce: (type: 'sotto-message' | 'sotto-translation', detail: MessageDetail) => void;
}

/**
 * One conversation, with no DOM in it: a message is stored, then translated, then announced. It fires `change`.
 *
 * The history is the only queue, so work that a reload cut short is found again. Two tabs may translate the same
 * message, but only the one whose `revise` succeeds announces it.
 */
export class Chat extends EventTarget {
  readonly transcript: Transcript;
  readonly interpreter: Interpreter;
  readonly settings: () => Settings;
  readonly #announce: ChatOptions['announce'];
  #work = Promise.resolve();

  private constructor({ name, settings, announce }: ChatOptions) {
    super();
    const onChange = () => this.dispatchEvent(new Event('change'));
    // A tab in the background catches up when it is shown, and loads no model until then.
    const catchUp = () => {
      if (!document.hidden) void this.#resume();
    };
    this.settings = settings;
    this.#announce = announce;
    this.interpreter = new Interpreter(onChange);
    this.transcript = new Transcript(name, { onChange, onWriteElsewhere: catchUp });
    document.addEventListener('visibilitychange', catchUp);
  }

  static async load(options: ChatOptions): Promise<Chat> {
    const chat = new Chat(options);
    await chat.#resume();
    return chat;
  }

  /** Starts loading the model, so that it may be ready by the first message. */
  prepare(): void {
    this.interpreter.prepare(this.settings());
  }

  /** Resolves once the message is stored. A second message with the same id is ignored. */
  async add(sender: Sender, text: string, id = randomId()): Promise<void> {
    requireString(text, 'text');
    requireString(id, 'id');
    // The shopper can shorten a message. A reply that is refused would be lost.
    if (sender === 'customer') requireWithinLimit(text, MAX_LENGTH);
    const { languages } = this.settings();
    const time = Date.now();
    const draft: Draft = { id, sender, text, time, languages, status: 'pending', translation: null, sent: false };
    await this.transcript.write((history) => history.add(draft));
    this.#translatePending();
  }

  /** Tries the model again, and the untranslated ones among `messages`. */
  async retry(messages: readonly Message[]): Promise<void> {
    const failed = ({ status }: Message) => status === 'untranslated';
    this.prepare();
    await this.transcript.write(async (history) => {
      for (const { id } of messages.filter(failed)) await history.revise(id, failed, { status: 'pending' });
    });
    this.#translatePending();
  }

  async #resume(): Promise<void> {
    await this.transcript.refresh();
    this.#translatePending();
  }

  #translatePending(): void {
    this.#work = this.#work.then(async () => {
      const timer = setInterval(() => void this.#sendPendingAsWritten(), PATIENCE);
      for (;;) {
        const [oldest] = await this.transcript.read((history) => history.pending());
        if (!oldest) break;
        await this.#translate(oldest);
      }
      clearInterval(timer);
    });
  }

  async #translate(message: Message): Promise<void> {
    const translation = await this.interpreter.translate(message, this.settings().models).catch((error: unknown) => {
      console.error('Sotto: a message stays untranslated.', error);
      return null;
    });
    const outgoing = message.sender === 'customer';
    const changes = {
      translation,
      status: translation === null ? 'untranslated' : 'translated',
      sent: outgoing,
    } as const;
    const before = await this.transcript.write((history) =>
      history.revise(message.id, ({ status }) => status === 'pending', changes),
    );
    if (!before || !outgoing) return;
    const detail = detailOf({ ...before, ...changes });
    if (!before.sent) this.#announce('sotto-message', detail);
    else if (translation !== null) this.#announce('sotto-translation', detail);
  }

  async #sendPendingAsWritten(): Promise<void> {
    const unsent = ({ sender, sent }: Message) => sender === 'customer' && !sent;
    const pending = await this.transcript.read((history) => history.pending());
    // All are queued at once, so that no translation that ends meanwhile overtakes one of them.
    await Promise.all(
      pending.filter(unsent).map(async ({ id }) => {
        const before = await this.transcript.write((history) => history.revise(id, unsent, { sent: true }));
        if (before) this.#announce('sotto-message', detailOf(before));
      }),
    );
  }
}
