/** A message with what is known around it, as the engine takes it. */

/** The engine reads no earlier ones. */
export const MAX_TURNS = 24;

/** Of the turns before those, these many corrected ones are kept. */
export const MAX_CORRECTIONS = 100;

export const FORMALITIES = ['auto', 'formal', 'informal'] as const;
/** How the reader is addressed, where their language has a choice. `auto` follows them, and starts formal. */
export type Formality = (typeof FORMALITIES)[number];

export interface Turn {
  language: string;
  /** As it was typed. */
  text: string;
  /** As the other side read it, or empty. */
  translation: string;
  /** A person approved that translation, so it is used again. */
  corrected?: boolean;
}

export interface Context {
  /** Oldest first. */
  turns: Turn[];
  /** The most turns that a model is shown. */
  window: number;
  /** The product's name. */
  product: string;
  /** The product's category path, with `>` between its levels. */
  category: string;
  description: string;
  formality: Formality;
}

export interface MessageInContext extends Context {
  text: string;
  /** Translations to choose among, in place of the model's own. */
  candidates?: string[];
}

export const NO_CONTEXT: Context = {
  turns: [],
  window: 0,
  product: '',
  category: '',
  description: '',
  formality: 'auto',
};

/** The places of the turns that the engine reads. */
export function placesRead(turns: readonly { corrected?: boolean }[]): number[] {
  const places: number[] = [];
  for (let place = turns.length - 1; place >= 0 && places.length < MAX_TURNS + MAX_CORRECTIONS; place--) {
    if (places.length < MAX_TURNS || turns[place]?.corrected === true) places.unshift(place);
  }
  return places;
}

/** A new list, so that a call that is under way keeps its own. */
export function withTurn(turns: Turn[], turn: Turn): Turn[] {
  const all = [...turns, turn];
  return placesRead(all).map((place) => all[place] as Turn);
}
