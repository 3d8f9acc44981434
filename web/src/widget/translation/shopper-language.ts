import type { Call, Offer } from '../../protocol.js';
import type { Transcript } from '../history/transcript.js';
import type { Message } from '../message.js';
import type { Settings } from '../settings.js';

/** A message with this many telling words is taken for what it seems, even while the chat keeps its language. */
const PLAINLY_FOREIGN = 6;

/** What is known of the shopper's language. It is stored with the history, and deleted with it. */
export interface LanguageNote {
  /** The shopper's choice. It lapses when the page sets another language than `pinned`, which it had set then. */
  chosen?: { language: string; pinned: string | undefined };
  learned?: string;
  /** The language of the last telling message, if that was not `learned`. */
  rival?: string;
  /** The order of that message. Two tabs may both look at it, and it must count once. */
  upTo?: number;
}

/** The interpreter reports what is wrong with the engine, so a failure here is only no answer. */
function ask<Question extends Call & { method: 'identify' | 'offers' }>(question: Question, { engine }: Settings) {
  return import('./library.js').then(({ Session }) => Session.ask(question, engine)).catch(() => null);
}

/** The shopper's language: their own choice, else the page's setting, else what they write, else a first guess. */
export class ShopperLanguage {
  /** The languages that the models can translate. Empty until `prepare` has found them. */
  offers: Offer[] = [];

  readonly #transcript: Transcript;
  readonly #settings: () => Settings;

  constructor(transcript: Transcript, settings: () => Settings) {
    this.#transcript = transcript;
    this.#settings = settings;
  }

  get current(): string {
    return this.#fixed ?? this.#transcript.language.learned ?? this.#settings().languages.customer;
  }

  /** Lists the offers, and fetches the detector ahead of the first message. */
  async prepare(): Promise<void> {
    const settings = this.#settings();
    if (!this.#fixed) void this.#identify('');
    this.offers = (await ask({ method: 'offers', language: settings.languages.agent }, settings)) ?? this.offers;
  }

  choose(language: string): Promise<void> {
    return this.#transcript.noteLanguage(() => ({ chosen: { language, pinned: this.#settings().pinned } }));
  }

  /**
   * Learns from a message of the shopper's, and returns the language to translate it from. The first telling message
   * decides. After that it takes two in a row, so that a quoted error message changes nothing.
   */
  async learnFrom({ id, text, order, languages }: Message): Promise<string> {
    if (this.#fixed || !text) return languages.customer;
    const evidence = await this.#identify(text);
    if (evidence) {
      const { language } = evidence;
      await this.#transcript.noteLanguage((known) => {
        if (order <= (known.upTo ?? 0)) return known;
        const settled = [language, undefined].includes(known.learned) || known.rival === language;
        return { ...known, upTo: order, ...(settled ? { learned: language, rival: undefined } : { rival: language }) };
      }, id);
      if (evidence.words >= PLAINLY_FOREIGN) return language;
    }
    return this.#transcript.language.learned ?? languages.customer;
  }

  get #fixed(): string | undefined {
    const { pinned } = this.#settings();
    const { chosen } = this.#transcript.language;
    return chosen && chosen.pinned === pinned ? chosen.language : pinned;
  }

  #identify(text: string) {
    return ask({ method: 'identify', text, expected: this.current }, this.#settings());
  }
}
