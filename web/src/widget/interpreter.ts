import type { Conversation } from '../conversation.js';
import type { Message } from './message.js';
import type { Settings } from './settings.js';

/** `loaded` and `total` are in bytes, and 0 until the model's size is known. */
export type ModelState = { phase: 'idle' | 'ready' | 'failed' } | { phase: 'loading'; loaded: number; total: number };

/** The widget's one use of the library: it loads the model on demand, tells how that goes, and tries again after a failure. */
export class Interpreter {
  state: ModelState = { phase: 'idle' };

  readonly #onChange: () => void;
  /** By their settings. A page rarely has more than one, but a stored message keeps the languages it was written in. */
  readonly #conversations = new Map<string, Promise<Conversation>>();

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  prepare(settings: Settings): void {
    void this.#conversation(settings);
  }

  async translate({ sender, text, languages }: Message, models: Settings['models']): Promise<string> {
    const conversation = await this.#conversation({ languages, models });
    return (await conversation.translate({ sender, text })).text;
  }

  #conversation(settings: Settings): Promise<Conversation> {
    const key = JSON.stringify([settings.languages.customer, settings.languages.agent, settings.models]);
    let conversation = this.#conversations.get(key);
    if (!conversation) {
      conversation = this.#load(settings);
      this.#conversations.set(key, conversation);
      conversation.catch((error: unknown) => {
        console.error('Sotto: the translator did not load, so the chat goes on untranslated.', error);
        this.#conversations.delete(key);
        this.#enter({ phase: 'failed' });
      });
    }
    return conversation;
  }

  async #load(settings: Settings): Promise<Conversation> {
    this.#enter({ phase: 'loading', loaded: 0, total: 0 });
    const { Conversation } = await import('../index.js');
    const conversation = await Conversation.create({
      ...settings,
      monitor: (monitor) => {
        monitor.ondownloadprogress = ({ loadedBytes, totalBytes }) =>
          this.#enter({ phase: 'loading', loaded: loadedBytes, total: totalBytes });
      },
    });
    this.#enter({ phase: 'ready' });
    return conversation;
  }

  #enter(state: ModelState): void {
    this.state = state;
    this.#onChange();
  }
}
