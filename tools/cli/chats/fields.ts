/** The fields of a chat's row, under the names that people and help desks give them. */
import { requireOneOf } from '../../../web/src/arguments.js';
import { FORMALITIES } from '../../../web/src/context.js';
import type { Direction } from '../../../web/src/protocol.js';
import { requireDecoded } from '../../../web/src/tables/file-text.js';
import { languageOf, plainWords } from '../../../web/src/tables/headings.js';

const HEADINGS = {
  conversation: /^(conversation|conv|doc|document|chat|dialog|dialogue|ticket|thread)(id|no|number)?$/,
  sender: /^(sender|speaker|role|author)$/,
  source_lang: /^((source|src|original)(lang|language|locale)(code)?|from)$/,
  target_lang: /^((target|tgt|trg|reference|translation)(lang|language|locale)(code)?|to)$/,
  source: /^((source|src|original)(text|segment|sentence)?)$/,
  reference: /^(reference|ref)(text|translation)?$/,
  category: /^(product)?category(path)?$/,
  description: /^(product)?description$/,
  formality: /^(formality|register)$/,
  window: /^window$/,
};
/** These count only where no column has a name from above: `sotto translate` adds a "translation" to a "reference". */
const SECOND_HEADINGS = {
  source: /^(text|message)$/,
  reference: /^((target|tgt|trg|translated)(text|segment|sentence)?|translation)$/,
};

export type Field = keyof typeof HEADINGS;
export type ChatRow = Partial<Record<Field, string>>;

/** Which heading holds each field. Two that are languages, such as "English" and "de", are source and reference. */
export interface Layout {
  places: Partial<Record<Field, number>>;
  direction: Partial<Direction>;
}

export function findLayout(headings: string[]): Layout {
  const words = headings.map(plainWords);
  const places: Layout['places'] = {};
  for (const [field, pattern] of [...Object.entries(HEADINGS), ...Object.entries(SECOND_HEADINGS)]) {
    const place = words.findIndex((some) => pattern.test(some.join('')));
    if (place >= 0) places[field as Field] ??= place;
  }
  if (places.source !== undefined) return { places, direction: {} };
  // "id" is Indonesian too, and "no" Norwegian.
  const languages = words.map((some) => (/^(id|no)$/.test(some.join('')) ? undefined : languageOf(some)));
  const [source, reference, third] = languages.flatMap((language, place) => (language ? [place] : []));
  if (source === undefined || reference === undefined || third !== undefined) return { places, direction: {} };
  return {
    places: { ...places, source, reference },
    direction: { from: languages[source], to: languages[reference] },
  };
}

/** Nearly every row repeats one of a few, and reading a tag takes longer than all the rest of the row. */
const tags = new Map<string, string>();

function language(value: string | undefined, field: Field, option: string): string {
  if (!value) throw new Error(`It has no ${field}. Fill that in, or give ${option}`);
  const tag =
    tags.get(value) ?? languageOf(plainWords(value)) ?? (/^[a-z]{2,3}$/i.test(value) ? value.toLowerCase() : undefined);
  if (!tag) throw new Error(`Its ${field}, "${value.slice(0, 40)}", is not a language such as de or German`);
  tags.set(value, tag);
  return tag;
}

/** Nothing for a row without a message. A row without a reference is a turn of its conversation, and no more. */
export function readRow(cells: string[], layout: Layout, defaults: Partial<Direction>): ChatRow | undefined {
  const row: ChatRow = {};
  for (const [field, place] of Object.entries(layout.places)) {
    const cell = requireDecoded(cells[place] ?? '').trim();
    if (cell) row[field as Field] = cell;
  }
  if (row.source === undefined) return undefined;
  row.source_lang = language(row.source_lang ?? layout.direction.from ?? defaults.from, 'source_lang', '--from');
  row.target_lang = language(row.target_lang ?? layout.direction.to ?? defaults.to, 'target_lang', '--to');
  if (row.source_lang === row.target_lang) throw new Error(`Both of its languages are ${row.source_lang}`);
  if (row.formality) row.formality = requireOneOf(row.formality.toLowerCase(), 'Its formality', FORMALITIES);
  if (row.window && !/^\d+$/.test(row.window)) throw new Error('Its window must be a whole number of turns');
  return row;
}
