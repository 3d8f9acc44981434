/** A line of a chat data file. */
export interface Row {
  source: string;
  source_lang?: string;
  target_lang?: string;
  reference?: string;
}

/** `origin` names the input in errors. */
export function parseRows(jsonLines: string, origin: string): Row[] {
  return jsonLines.split('\n').flatMap((line, index) => {
    if (line.trim() === '') return [];
    try {
      const row = JSON.parse(line) as Partial<Row> | null;
      if (typeof row?.source !== 'string') throw new Error('it has no "source" text');
      return [row as Row];
    } catch (cause) {
      throw new Error(`${origin}, line ${index + 1}: ${(cause as Error).message}`, { cause });
    }
  });
}

export const toJsonLines = (rows: object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');
