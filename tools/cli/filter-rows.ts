// Unlike JSON.parse, this library keeps the digits of a long id.
import { parse, stringify } from 'lossless-json';
import type { Direction } from '../../web/src/protocol.js';
import { filterLines } from './filter-lines.js';

export type Row = Record<string, unknown>;

export function textField(row: Row, name: string, fallback?: string): string {
  const value = row[name] ?? fallback;
  if (value === undefined) throw new Error(`The row has no "${name}"`);
  if (typeof value !== 'string') throw new Error(`"${name}" must be a string`);
  return value;
}

function parseRow(line: string): Row {
  let row: unknown;
  try {
    row = parse(line);
  } catch (error) {
    throw new Error('Each line must hold one whole JSON object', { cause: error });
  }
  if (!line.trimStart().startsWith('{')) throw new Error('Each line must hold one JSON object, in curly brackets');
  return row as Row;
}

/**
 * Streams JSON Lines, adding to each row the fields that `compute` gives for it. `compute` gets many rows of one
 * direction at a time. `defaults` serves the rows that name no language.
 */
export function filterRows(
  defaults: Partial<Direction>,
  compute: (direction: Direction, rows: Row[]) => Promise<Row[]>,
): Promise<void> {
  return filterLines(async (lines) => {
    const rows = lines.filter((line) => line.trim()).map(parseRow);
    const groups = new Map<string, { direction: Direction; rows: Row[] }>();
    for (const row of rows) {
      const from = textField(row, 'source_lang', defaults.from);
      const to = textField(row, 'target_lang', defaults.to);
      const key = JSON.stringify([from, to]);
      const group = groups.get(key) ?? { direction: { from, to }, rows: [] };
      group.rows.push(row);
      groups.set(key, group);
    }
    for (const group of groups.values()) {
      const fields = await compute(group.direction, group.rows);
      group.rows.forEach((row, index) => Object.assign(row, fields[index]));
    }
    return rows.map((row) => stringify(row) as string);
  });
}
