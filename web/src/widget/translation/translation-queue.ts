import { hasCode } from '../../errors.js';
import type { Transcript } from '../history/transcript.js';
import { sameLanguage } from '../languages.js';
import type { Draft, Message, Rendering } from '../message.js';
import { isHeld, type Handover } from './handover.js';

/** How long a customer's message waits for the model or the detector before it goes out as it was written, in milliseconds. */
const PATIENCE = 10_000;

export interface QueueOptions {
  /** The language of a customer's message that has not gone out yet. */
  identify: (message: Message) => Promise<string>;
  translate: (message: Message) => Promise<Rendering>;
  /** Whether the model has loaded. A message then waits for its turn, however long that takes. */
  ready: () => boolean;
  /** A message that went out as it was written has got its translation. */
  onLateTranslation: (message: Message) => void;
}

/**
 * Translates the history's pending messages, oldest first. The history is the only queue, so work that a reload cut
 * short is found again. Two tabs may translate the same message, but only the one whose `revise` succeeds reports it.
 */
export class TranslationQueue {
  readonly #transcript: Transcript;
  readonly #handover: Handover;
  readonly #options: QueueOptions;
  #work = Promise.resolve();
  #identifying = false;

  constructor(transcript: Transcript, handover: Handover, options: QueueOptions) {
    this.#transcript = transcript;
    this.#handover = handover;
    this.#options = options;
  }

  run(): void {
    this.#work = this.#work.then(async () => {
      const start = Date.now();
      const timer = setInterval(() => void this.#releaseOverdue(start), PATIENCE / 10);
      for (;;) {
        const [oldest] = await this.#transcript.read((history) => history.pending(1));
        if (!oldest) break;
        await this.#translate(isHeld(oldest) && oldest.translation === null ? await this.#identify(oldest) : oldest);
      }
      clearInterval(timer);
    });
  }

  /** Tries the untranslated ones among `messages` again. */
  async retry(messages: readonly Draft[]): Promise<void> {
    const failed = ({ status }: Draft) => status === 'untranslated';
    for (const { id } of messages.filter(failed)) await this.#transcript.revise(id, failed, { status: 'pending' });
    this.run();
  }

  /** Translates the replies among `messages` anew, for a shopper who now reads `language`. */
  async redo(messages: readonly Message[], language: string): Promise<void> {
    const outdated = ({ sender, text, languages, corrected }: Message) =>
      sender === 'agent' && text !== '' && !corrected && !sameLanguage(languages.customer, language);
    for (const { id, languages } of messages.filter(outdated)) {
      const anew = { status: 'pending', translation: null, confidence: undefined } as const;
      await this.#transcript.revise(id, outdated, {
        ...anew,
        warnings: [],
        languages: { ...languages, customer: language },
      });
    }
    if (messages.some(outdated)) this.run();
  }

  /** It is stored before the model is awaited, so that a message that cannot wait goes out under its true language. */
  async #identify(message: Message): Promise<Message> {
    this.#identifying = true;
    const languages = { ...message.languages, customer: await this.#options.identify(message) };
    this.#identifying = false;
    if (languages.customer === message.languages.customer) return message;
    await this.#transcript.revise(message.id, ({ status }) => status === 'pending', { languages });
    return { ...message, languages };
  }

  async #translate(message: Message): Promise<void> {
    const changes = await this.#options.translate(message).then(
      ({ text, warnings, confidence }) => {
        // The engine hands a text back with a warning when the model could make nothing of it.
        if (text === message.text && warnings[0]) return { status: 'untranslated', translation: null } as const;
        return { status: 'translated', translation: text, warnings, confidence } as const;
      },
      (error: unknown) => {
        if (!hasCode(error, 'unknown-pair')) console.error('Sotto: a message stays untranslated.', error);
        return { status: 'untranslated' } as const;
      },
    );
    const translated = changes.status === 'translated';
    const release = translated ? 'translated' : 'as-written';
    // If the shopper's language has changed meanwhile, the message stays pending and comes round again.
    const awaited = ({ status, languages }: Message) =>
      status === 'pending' && languages.customer === message.languages.customer;
    if (isHeld(message) && (await this.#handover.release(message.id, { ...changes, release }, awaited))) return;
    const before = await this.#transcript.revise(message.id, awaited, changes);
    if (before?.release && translated) this.#options.onLateTranslation({ ...before, ...changes });
  }

  /** A message from an earlier page gets its full time again, counted from `start`. */
  async #releaseOverdue(start: number): Promise<void> {
    const limit = Date.now() - PATIENCE;
    if (start > limit || (this.#options.ready() && !this.#identifying)) return;
    const held = (await this.#transcript.read((history) => history.pending())).filter(isHeld);
    // All are queued at once, so that no translation that ends meanwhile overtakes one of them.
    const overdue = held.slice(0, held.findLastIndex(({ time }) => time <= limit) + 1);
    await Promise.all(overdue.map(({ id }) => this.#handover.release(id, { release: 'as-written' }, isHeld)));
  }
}
