import type { Chat } from '../chat.js';
import { sameLanguage } from '../languages.js';
import { wordsFor } from '../words/launcher.js';

export interface Opener {
  text: string;
  language: string;
  /** The same in the shop's language, if the owner wrote it so. */
  original?: string;
}

/** The owner's greeting and quick replies. Those that are not given in the shopper's language are translated. */
export class Openers {
  readonly #chat: Chat;
  /** By language and text. An entry is undefined while it is being translated, or if that failed. */
  readonly #translations = new Map<string, string | undefined>();

  constructor(chat: Chat) {
    this.#chat = chat;
  }

  get greeting(): Opener | undefined {
    return this.#read('greeting', (text) => [text])[0];
  }

  get quickReplies(): Opener[] {
    return this.#read('quickReplies', (text) => text.split('|'));
  }

  #read(phrase: 'greeting' | 'quickReplies', split: (text: string) => string[]): Opener[] {
    const { openers, words, languages } = this.#chat.settings();
    const own = wordsFor(words, languages.customer)[phrase];
    const texts = split(own ?? openers[phrase] ?? wordsFor(words, languages.agent)[phrase] ?? '');
    return texts
      .map((text) => text.trim())
      .filter(Boolean)
      .map((text) => (own ? { text, language: languages.customer } : this.#translated(text)));
  }

  /** It shows as it was written until the model is there. */
  #translated(original: string): Opener {
    const { conversations, interpreter, product } = this.#chat;
    const { languages } = this.#chat.settings();
    const key = `${languages.customer} ${original}`;
    if (!this.#translations.has(key) && conversations.ready && !sameLanguage(languages.customer, languages.agent)) {
      this.#translations.set(key, undefined);
      interpreter.translateAlone('agent', original, { languages, product }).then(
        (text) => {
          this.#translations.set(key, text);
          this.#chat.changed();
        },
        (error: unknown) => console.error('Sotto: a greeting or quick reply stays untranslated.', error),
      );
    }
    const text = this.#translations.get(key);
    return text
      ? { text, language: languages.customer, original }
      : { text: original, language: languages.agent, original };
  }
}
