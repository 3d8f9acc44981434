import { requireWithinLimit } from '../../../web/src/arguments.js';
import type { Direction } from '../../../web/src/protocol.js';
import { filterLines } from '../filter-lines.js';
import { filterRows, textField } from '../filter-rows.js';
import { InstalledModels } from '../installed-models.js';
import { DIRECTION_OPTIONS, MODELS_OPTION, parse, requireInteger, UsageError } from '../usage.js';

const MAX_BEAM = 16;

const pivotOf = (route: Direction[]) => route[1]?.from;

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parse(args, {
    ...MODELS_OPTION,
    ...DIRECTION_OPTIONS,
    jsonl: { type: 'boolean', default: false },
    raw: { type: 'boolean', default: false },
    ids: { type: 'boolean', default: false },
    beam: { type: 'string', default: '1' },
  });
  const { from, to, jsonl, raw, ids } = values;
  const beam = requireInteger(values.beam, '--beam', 1, MAX_BEAM);
  if (jsonl && positionals.length > 0)
    throw new UsageError('--jsonl reads standard input: sotto translate --jsonl < FILE');
  if (ids && !jsonl) throw new UsageError('--ids needs --jsonl');
  if (!jsonl && !(from && to)) throw new UsageError('Name both languages, as in: --from en --to de');

  const models = new InstalledModels(values.models);
  const translate = async (direction: Direction, texts: string[]) => {
    const { engine, route } = await models.load(direction);
    for (const text of texts) requireWithinLimit(text, engine.inputQuota);
    const results = await engine.translate(route, texts, { raw, beam, ids });
    return results.map((result) => ({ ...result, via: pivotOf(route) }));
  };

  if (jsonl) {
    return filterRows({ from, to }, async (direction, rows) => {
      const sources = rows.map((row) => textField(row, 'source'));
      const results = await translate(direction, sources);
      return results.map(({ text, confidence, via, targetIds }) => ({
        translation: text,
        confidence,
        ...(via && { via }),
        ...(ids && { target_ids: targetIds }),
      }));
    });
  }
  const direction = { from, to } as Direction;
  const translateTexts = async (texts: string[]) => (await translate(direction, texts)).map(({ text }) => text);
  // A wrong pair or a damaged pack is reported now, before anybody types a line.
  const via = pivotOf((await models.load(direction)).route);
  if (via) console.error(`No pack translates from ${direction.from} to ${direction.to}, so this goes via ${via}.`);
  if (positionals.length === 0) return filterLines(translateTexts);
  process.stdout.write(`${(await translateTexts([positionals.join(' ')])).join()}\n`);
}
