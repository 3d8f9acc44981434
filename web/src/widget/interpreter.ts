import type { Conversation } from '../conversation.js';
import type { Languages } from '../history.js';
import type { Draft, Message, Rendering } from './message.js';
import type { Settings } from './settings.js';

/** `loaded` and `total` are in bytes, and 0 until the model's size is known. */
export type ModelState = { phase: 'idle' | 'ready' | 'failed' } | { phase: 'loading'; loaded: number; total: number };

/** The widget's one use of the library: it loads the model on demand, tells how that goes, and tries again after a failure. */
export class Interpreter {
  state: ModelState = { phase: 'idle' };

  readonly #settings: () => Settings;
  readonly #messages: () => readonly Message[];
  readonly #onChange: () => void;
  /** By their settings. A page rarely has more than one, but a stored message keeps the languages it was written in. */
  readonly #conversations = new Map<string, Promise<Conversation>>();

  /** `messages` are the latest of the history. */
  constructor(settings: () => Settings, messages: () => readonly Message[], onChange: () => void) {
    this.#settings = settings;
    this.#messages = messages;
    this.#onChange = onChange;
  }

  prepare(): void {
    void this.#conversation(this.#settings().languages);
  }

  /** `begun` is what came before in the same message. */
  async translate(draft: Draft | Message, begun: Draft[] = []): Promise<Rendering> {
    const { id, sender, text, languages, product } = draft;
    // A photo or an address need not wait for the model.
    if (!text.trim()) return { text, warnings: [] };
    const conversation = await this.#conversation(languages);
    conversation.product = product;
    // The stored history is the only memory, so a reload, a second tab and a deleted message all count.
    const earlier = this.#messages().filter(
      (other) =>
        other.id !== id &&
        other.order < ('order' in draft ? draft.order : Infinity) &&
        other.text &&
        other.languages[other.sender] === languages[other.sender],
    );
    return conversation.translate({ sender, text }, { history: [...earlier, ...begun] });
  }

  /** How much of a growing text is whole sentences. */
  async finishedLength({ sender, text, languages }: Draft): Promise<number> {
    return (await this.#conversation(languages)).finishedLength({ sender, text });
  }

  #conversation(languages: Languages): Promise<Conversation> {
    const settings = { ...this.#settings(), languages };
    const key = JSON.stringify([languages.customer, languages.agent, settings.models, settings.glossary]);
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

  async #load({ languages, models, glossary }: Settings): Promise<Conversation> {
    this.#enter({ phase: 'loading', loaded: 0, total: 0 });
    const { Conversation } = await import('../index.js');
    let conversation = await Conversation.create({
      languages,
      models,
      monitor: (monitor) => {
        monitor.ondownloadprogress = ({ loadedBytes, totalBytes }) =>
          this.#enter({ phase: 'loading', loaded: loadedBytes, total: totalBytes });
      },
    });
    // The model is loaded by now and is shared, so whatever fails here is the glossary's fault.
    if (glossary) {
      try {
        const plain = conversation;
        conversation = await Conversation.create({ languages, models, glossary });
        plain.destroy();
      } catch (error) {
        console.error('Sotto: the glossary cannot be read, so messages are translated without it.', error);
      }
    }
    this.#enter({ phase: 'ready' });
    return conversation;
  }

  #enter(state: ModelState): void {
    this.state = state;
    this.#onChange();
  }
}
