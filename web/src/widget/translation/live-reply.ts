import type { Draft, Rendering } from '../message.js';
import type { Interpreter } from './interpreter.js';

/** A reply that is still being written. Each sentence is translated once, as soon as it is complete. */
export class LiveReply {
  readonly #interpreter: Interpreter;
  readonly #onChange: () => void;
  #draft: Draft;
  #rendering: Rendering = { text: '', warnings: [] };
  /** How much of the text `#rendering` covers. */
  #covered = 0;
  /** Once it rejects, the rest waits for `finish`, so that a broken model is not tried again for every word. */
  #work = Promise.resolve();

  constructor(draft: Draft, interpreter: Interpreter, onChange: () => void) {
    this.#draft = draft;
    this.#interpreter = interpreter;
    this.#onChange = onChange;
  }

  /** The reply so far, with the translation of its finished sentences. */
  get message(): Draft {
    return { ...this.#draft, translation: this.#rendering.text.trimEnd() || null };
  }

  extend(text: string): void {
    const draft = (this.#draft = { ...this.#draft, text });
    this.#work = this.#work.then(async () => {
      // A later call has more of the text.
      if (draft !== this.#draft || !text) return;
      const rest = text.slice(this.#covered);
      await this.#translate(rest.slice(0, await this.#interpreter.finishedLength({ ...draft, text: rest })));
    });
    this.#work.catch(() => undefined);
    this.#onChange();
  }

  /** The translation of the whole reply. What the reader has already seen of it stays as it is. */
  async finish(whole: Draft): Promise<Rendering> {
    const { text } = this.#draft;
    this.#draft = whole;
    await this.#work.catch(() => undefined);
    if (!whole.text.startsWith(text.slice(0, this.#covered).trimEnd())) return this.#interpreter.translate(whole);
    await this.#translate(whole.text.slice(this.#covered));
    return this.#rendering;
  }

  async #translate(sentences: string): Promise<void> {
    if (!sentences) return;
    const begun = { ...this.message, text: this.#draft.text.slice(0, this.#covered) };
    const {
      text,
      warnings,
      confidence = 1,
    } = await this.#interpreter.translate({ ...this.#draft, text: sentences }, [begun]);
    this.#rendering = {
      text: this.#rendering.text + text,
      warnings: [...new Set([...this.#rendering.warnings, ...warnings])],
      confidence: Math.min(this.#rendering.confidence ?? 1, confidence),
    };
    this.#covered += sentences.length;
    this.#onChange();
  }
}
