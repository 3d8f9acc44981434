import { hasCode } from '../../errors.js';
import type { Transcript } from '../history/transcript.js';
import { sameLanguage } from '../languages.js';
import type { Draft, Message, Rendering } from '../message.js';

/** How long a customer's message waits for the model before it goes out as it was written, in milliseconds. */
const PATIENCE = 10_000;

export interface QueueOptions {
  /** The language of a customer's message that has not gone out yet. */
  identify: (message: Message) => Promise<string>;
  translate: (message: Message) => Promise<Rendering>;
  /** Whether the model has loaded. A message then waits for its turn, however long that takes. */
  ready: () => boolean;
  /** A customer's message is ready to go out. It is called once for each, in order, in one tab. */
  onRelease: (message: Message) => void;
  /** A message that went out as it was written has got its translation. */
  onLateTranslation: (message: Message) => void;
}

/**
 * Translates the history's pending messages, oldest first. The history is the only queue, so work that a reload cut
 * short is found again. Two tabs may translate the same message, but only the one whose `revise` succeeds reports it.
 */
export class TranslationQueue {
  readonly #transcript: Transcript;
  readonly #options: QueueOptions;
  #work = Promise.resolve();

  constructor(transcript: Transcript, options: QueueOptions) {
    this.#transcript = transcript;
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
    const languages = { ...message.languages, customer: await this.#options.identify(message) };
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
    const before =
      (await this.#transcript.revise(message.id, (now) => awaited(now) && isHeld(now), { ...changes, release })) ??
      (await this.#transcript.revise(message.id, awaited, changes));
    if (before && isHeld(before)) this.#options.onRelease({ ...before, ...changes });
    else if (before?.release && translated) this.#options.onLateTranslation({ ...before, ...changes });
  }

  /** A message from an earlier page gets its full time again, counted from `start`. */
  async #releaseOverdue(start: number): Promise<void> {
    const limit = Date.now() - PATIENCE;
    if (start > limit || this.#options.ready()) return;
    const held = (await this.#transcript.read((history) => history.pending())).filter(isHeld);
    // All are queued at once, so that no translation that ends meanwhile overtakes one of them.
    await Promise.all(
      held.slice(0, held.map(({ time }) => time <= limit).lastIndexOf(true) + 1).map(async ({ id }) => {
        const before = await this.#transcript.revise(id, isHeld, { release: 'as-written' });
        if (before) this.#options.onRelease(before);
      }),
    );
  }
}

function isHeld({ release }: Message): boolean {
  return release === 'held';
}
