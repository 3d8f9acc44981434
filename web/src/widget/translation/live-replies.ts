import type { Transcript } from '../history/transcript.js';
import type { Draft, Rendering } from '../message.js';
import type { Interpreter } from './interpreter.js';
import { LiveReply } from './live-reply.js';

/** The replies that stream into this tab, from their first word until their translation is stored. */
export class LiveReplies {
  readonly #replies = new Map<string, LiveReply>();
  readonly #transcript: Transcript;
  readonly #interpreter: Interpreter;
  readonly #ready: () => boolean;
  readonly #onChange: () => void;

  /** `ready` says whether the model has loaded. */
  constructor(transcript: Transcript, interpreter: Interpreter, ready: () => boolean, onChange: () => void) {
    this.#transcript = transcript;
    this.#interpreter = interpreter;
    this.#ready = ready;
    this.#onChange = onChange;
  }

  /** Whether a reply is still being written. */
  get writing(): boolean {
    return this.#unfinished().length > 0;
  }

  /** Whether such a reply has its first word. */
  get begun(): boolean {
    return this.#unfinished().some(({ text }) => text);
  }

  /** The transcript's messages, with what has been translated of these replies so far. */
  get messages(): Draft[] {
    const stored = this.#transcript.messages.map((message) => {
      const reply = message.status === 'pending' ? this.#replies.get(message.id) : undefined;
      return reply ? { ...message, translation: reply.message.translation } : message;
    });
    // While the model works, the reader is spared half a sentence in a foreign language.
    const ready = this.#ready();
    return [...stored, ...this.#unfinished().filter(({ text, translation }) => (ready ? translation : text))];
  }

  extend(draft: Draft): void {
    const known = this.#replies.get(draft.id);
    const continued = known && draft.text.startsWith(known.message.text);
    const reply = continued ? known : new LiveReply(draft, this.#interpreter, this.#onChange);
    this.#replies.set(draft.id, reply);
    reply.extend(draft.text);
  }

  /** The translation of a stored reply, if it streamed into this tab. */
  finish(message: Draft): Promise<Rendering> | undefined {
    const reply = this.#replies.get(message.id);
    return reply?.message.languages.customer === message.languages.customer ? reply.finish(message) : undefined;
  }

  /** Lets go of the replies whose translation is stored. */
  prune(): void {
    for (const { id, status } of this.#transcript.messages) if (status !== 'pending') this.#replies.delete(id);
  }

  dropUnfinished(): void {
    for (const { id } of this.#unfinished()) this.#replies.delete(id);
    this.#onChange();
  }

  clear(): void {
    this.#replies.clear();
  }

  #unfinished(): Draft[] {
    const drafts = [...this.#replies.values()].map(({ message }) => message);
    return drafts.filter((draft) => !this.#transcript.messages.some(({ id }) => id === draft.id));
  }
}
