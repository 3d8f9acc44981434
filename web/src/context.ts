/** A message with what is known around it, as the engine takes it. */

/** The engine reads no earlier ones. */
export const MAX_TURNS = 24;

export const FORMALITIES = ['auto', 'formal', 'informal'] as const;
/** How the reader is addressed, where their language has a choice. `auto` follows them, and starts formal. */
export type Formality = (typeof FORMALITIES)[number];

export interface Turn {
  language: string;
  /** As it was typed. */
  text: string;
  /** As the other side read it, or empty. */
  translation: string;
}

export interface Context {
  /** Oldest first. */
  turns: Turn[];
  /** The most turns that a model is shown. */
  window: number;
  /** The product's category path, with `>` between its levels. */
  category: string;
  formality: Formality;
}

export interface MessageInContext extends Context {
  text: string;
}

export const NO_CONTEXT: Context = { turns: [], window: 0, category: '', formality: 'auto' };

/** A new list, so that a call that is under way keeps its own. */
export function withTurn(turns: Turn[], turn: Turn): Turn[] {
  return [...turns.slice(1 - MAX_TURNS), turn];
}
