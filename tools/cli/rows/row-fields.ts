/** Reads the fields of a JSON row, and names the one that is wrong. */
import { stringify } from 'lossless-json';
import { requireOneOf } from '../../../web/src/arguments.js';
import {
  FORMALITIES,
  MAX_TURNS,
  NO_CONTEXT,
  type Context,
  type Formality,
  type Turn,
} from '../../../web/src/context.js';

export type Row = Record<string, unknown>;

export function textField(row: Row, name: string, fallback?: string): string {
  const value = row[name] ?? fallback;
  if (value === undefined) throw new Error(`The row has no "${name}"`);
  if (typeof value !== 'string') throw new Error(`"${name}" must be a string`);
  return value;
}

/** Undefined for a row that stands alone. A number is a name too, and so is a database's object. */
export function conversationOf({ conversation }: Row): string | undefined {
  return (typeof conversation === 'string' ? conversation : stringify(conversation ?? undefined)) || undefined;
}

function categoryOf({ category }: Row): string {
  const levels = [category ?? []].flat();
  if (levels.every((level) => typeof level === 'string')) return levels.join(' > ');
  throw new Error('"category" must be a string, or a list of strings');
}

export function candidatesOf({ candidates }: Row): string[] | undefined {
  if ((candidates ?? null) === null) return undefined;
  if (Array.isArray(candidates) && candidates.every((text) => typeof text === 'string')) return candidates;
  throw new Error('"candidates" must be a list of translations to choose among');
}

function windowOf(row: Row): number {
  const window = Number(row.window ?? (conversationOf(row) || row.turns ? MAX_TURNS : 0));
  if (Number.isInteger(window) && window >= 0) return Math.min(window, MAX_TURNS);
  throw new Error('"window" must be a whole number of turns');
}

/** A row may bring its own history, in place of the rows before it. */
function turnsOf({ turns }: Row): Turn[] | undefined {
  if ((turns ?? null) === null) return undefined;
  if (!Array.isArray(turns) || !turns.every((turn) => typeof turn === 'object' && turn !== null))
    throw new Error('"turns" must be a list of objects, each with "language" and "text"');
  return (turns as Row[]).slice(-MAX_TURNS).map((turn) => ({
    language: textField(turn, 'language'),
    text: textField(turn, 'text'),
    translation: textField(turn, 'translation', ''),
  }));
}

export interface ContextOptions {
  formality?: Formality;
  'no-context'?: boolean;
}

export function contextOf(row: Row, turns: Turn[], options: ContextOptions): Context {
  const formality = requireOneOf(row.formality ?? options.formality ?? 'auto', '"formality"', FORMALITIES);
  if (options['no-context']) return { ...NO_CONTEXT, formality };
  // Other tools' rows use these names for ids and objects too.
  const [product = '', description = ''] = [row.product, row.description].map((value) =>
    typeof value === 'string' ? value : '',
  );
  return {
    turns: turnsOf(row) ?? turns,
    window: windowOf(row),
    product,
    category: categoryOf(row),
    description,
    formality,
  };
}
