import type { Conversation, ConversationOptions } from '../../conversation.js';
import { hasCode } from '../../errors.js';
import type { Languages } from '../../history.js';
import type { Settings } from '../settings.js';

/** `loaded` and `total` are in bytes, and 0 until the model's size is known. `unsupported` means that no pack fits. */
export type ModelState =
  { phase: 'idle' | 'ready' | 'failed' | 'unsupported' } | { phase: 'loading'; loaded: number; total: number };

/** One of the library's conversations, from the start of its model's download. */
class Entry {
  state: ModelState = { phase: 'loading', loaded: 0, total: 0 };
  users = 0;
  readonly languages: Languages;
  readonly conversation: Promise<Conversation>;
  readonly end = new AbortController();
  readonly #onChange: () => void;

  constructor(settings: Settings, onChange: () => void) {
    this.languages = settings.languages;
    this.#onChange = onChange;
    this.conversation = this.#load(settings);
    this.conversation.catch((error: unknown) => {
      if (this.end.signal.aborted) return;
      const unsupported = hasCode(error, 'unknown-pair');
      console[unsupported ? 'warn' : 'error'](
        'Sotto: the translator did not load, so the chat goes on untranslated.',
        error,
      );
      this.#enter({ phase: unsupported ? 'unsupported' : 'failed' });
    });
  }

  async #load({ languages, engine, style, files }: Settings): Promise<Conversation> {
    const { Conversation } = await import('./library.js');
    let options: ConversationOptions = { languages, ...engine, ...style, signal: this.end.signal };
    let conversation = await Conversation.create({
      ...options,
      monitor: (monitor) => {
        monitor.ondownloadprogress = ({ loadedBytes, totalBytes }) =>
          this.#enter({ phase: 'loading', loaded: loadedBytes, total: totalBytes });
      },
    });
    // The model is loaded by now and is shared, so whatever fails here is the file's fault.
    for (const [name, address] of Object.entries(files)) {
      if (!address) continue;
      try {
        const fuller = await Conversation.create({ ...options, [name]: address });
        conversation.destroy();
        [conversation, options] = [fuller, { ...options, [name]: address }];
      } catch (error) {
        this.end.signal.throwIfAborted();
        console.error(`Sotto: the ${name} cannot be read, so messages are translated without it.`, error);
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

/** Loads models on demand, tells how that goes, and tries again after a failure. */
export class Conversations {
  readonly #settings: () => Settings;
  readonly #onChange: () => void;
  /** By their settings. A page rarely has more than one, but a stored message keeps the languages it was written in. */
  readonly #entries = new Map<string, Entry>();

  constructor(settings: () => Settings, onChange: () => void) {
    this.#settings = settings;
    this.#onChange = onChange;
  }

  /** Whether a message has only its turn to wait for. */
  get ready(): boolean {
    const loading = [...this.#entries.values()].some(({ state, users }) => users > 0 && state.phase === 'loading');
    return !loading && this.stateOf().phase === 'ready';
  }

  stateOf(languages = this.#settings().languages): ModelState {
    return this.#entries.get(this.#keyOf(languages))?.state ?? { phase: 'idle' };
  }

  /** Loads the model for the chat's languages, and lets go of the others, also in the middle of their download. */
  prepare(): void {
    const { languages } = this.#entry(this.#settings().languages);
    this.#drop((other) => other.languages.customer !== languages.customer);
  }

  async use<T>(languages: Languages, task: (conversation: Conversation) => Promise<T>): Promise<T> {
    const entry = this.#entry(languages);
    entry.users++;
    return entry.conversation.then(task).finally(() => entry.users--);
  }

  #entry(languages: Languages): Entry {
    const key = this.#keyOf(languages);
    const known = this.#entries.get(key);
    if (known && known.state.phase !== 'failed') return known;
    const entry: Entry = new Entry({ ...this.#settings(), languages }, () => {
      // Those with earlier settings have kept the packs loaded until now.
      if (entry.state.phase === 'ready')
        this.#drop((other) => other !== entry && entry === this.#entries.get(this.#keyOf(other.languages)));
      this.#onChange();
    });
    this.#entries.set(key, entry);
    this.#onChange();
    return entry;
  }

  #drop(isOutdated: (entry: Entry) => boolean): void {
    for (const [key, entry] of this.#entries) {
      if (!isOutdated(entry) || entry.users > 0 || entry.state.phase === 'unsupported') continue;
      entry.end.abort();
      this.#entries.delete(key);
    }
  }

  #keyOf({ customer, agent }: Languages): string {
    const { engine, style, files } = this.#settings();
    return JSON.stringify([customer, agent, engine, style, files]);
  }
}
