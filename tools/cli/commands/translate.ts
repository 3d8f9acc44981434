import { NO_CONTEXT } from '../../../web/src/context.js';
import { QUALITIES } from '../../../web/src/options.js';
import { DATA_KINDS, type Direction, type Warning } from '../../../web/src/protocol.js';
import { printExplanation } from '../explain.js';
import { filterLines } from '../filter-lines.js';
import { filterRows } from '../filter-rows.js';
import { InstalledModels } from '../installed-models.js';
import { clearProgress } from '../progress.js';
import {
  CATALOGUE_OPTIONS,
  MESSAGE_OPTIONS,
  parse,
  readContextOptions,
  requireChoice,
  requireInteger,
  UsageError,
} from '../usage.js';

const MAX_BEAM = 16;
const MAX_SAMPLES = 200;

const WARNINGS: Record<Warning, string> = {
  number: 'a number may have been changed or lost',
  negation: 'a negation may have been lost',
  term: 'a required term may have been lost',
  incomplete: 'the translation may be incomplete',
};

const pivotOf = (route: Direction[]) => route[1]?.from;

function printWarnings(warnings: Warning[], line?: number): void {
  if (warnings.length === 0) return;
  clearProgress();
  console.error(`Warning${line ? ` for line ${line}` : ''}: ${warnings.map((kind) => WARNINGS[kind]).join('; ')}.`);
}

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parse(args, {
    ...MESSAGE_OPTIONS,
    ...CATALOGUE_OPTIONS,
    catalogue: { type: 'string' },
    columns: { type: 'string', multiple: true },
    out: { type: 'string' },
    jsonl: { type: 'boolean', default: false },
    raw: { type: 'boolean', default: false },
    ids: { type: 'boolean', default: false },
    quality: { type: 'string' },
    beam: { type: 'string' },
    samples: { type: 'string' },
    memory: { type: 'string' },
    reranker: { type: 'string' },
    explain: { type: 'boolean', default: false },
  });
  const { from, to, jsonl, raw, ids, explain, catalogue } = values;
  const context = readContextOptions(values);
  const implied = raw || values.beam !== undefined ? 'fast' : values.samples === undefined ? 'balanced' : 'best';
  const quality = requireChoice(values.quality ?? implied, '--quality', QUALITIES);
  const beam = requireInteger(values.beam ?? '1', '--beam', 1, MAX_BEAM);
  const samples = requireInteger(values.samples ?? '100', '--samples', 0, MAX_SAMPLES);
  if (values.samples !== undefined && quality !== 'best') throw new UsageError('--samples needs --quality best');
  if (jsonl && positionals.length > 0)
    throw new UsageError('--jsonl reads standard input: sotto translate --jsonl < FILE');
  if (catalogue !== undefined && (jsonl || raw || explain || positionals.length > 0))
    throw new UsageError('--catalogue goes with no text, --jsonl, --raw or --explain');
  const stray = ['out', 'columns', ...Object.keys(CATALOGUE_OPTIONS)].find((name) => name in values);
  if (catalogue === undefined && stray) throw new UsageError(`--${stray} needs --catalogue FILE`);
  if (ids && !jsonl) throw new UsageError('--ids needs --jsonl');
  const unusable = quality === 'fast' ? DATA_KINDS.find((kind) => kind in values) : `quality ${quality}`;
  if (raw && unusable) throw new UsageError(`--raw runs the bare model, which takes no --${unusable}`);
  if (!jsonl && !(from && to)) throw new UsageError('Name both languages, as in: --from en --to de');

  const models = new InstalledModels(values.models);
  const options = { quality, raw, beam, samples, explain, ids, ...(await models.readData(values)) };

  if (jsonl) {
    return filterRows(context, async (direction, messages) => {
      const results = await models.translate(direction, messages, options);
      const via = pivotOf((await models.load(direction)).route);
      return results.map(({ text, confidence, warnings, alternatives, explanation, targetIds }) => ({
        translation: text,
        confidence,
        warnings,
        ...(quality !== 'fast' && { alternatives }),
        ...(explain && { explanation }),
        ...(via && { via }),
        ...(ids && { target_ids: targetIds }),
      }));
    });
  }
  const direction = { from, to } as Direction;
  const translateTexts = async (texts: string[], firstLine?: number) => {
    const messages = texts.map((text) => ({ ...NO_CONTEXT, formality: context.formality, text }));
    const results = await models.translate(direction, messages, options);
    results.forEach(({ warnings }, index) => printWarnings(warnings, firstLine && firstLine + index));
    if (explain) results.forEach(printExplanation);
    return results.map(({ text }) => text);
  };
  // A wrong pair or a damaged pack is reported now, before anybody types a line.
  const via = pivotOf((await models.load(direction)).route);
  if (via) console.error(`No pack translates from ${direction.from} to ${direction.to}, so this goes via ${via}.`);
  if (catalogue !== undefined) {
    const { runOnCatalogue } = await import('../catalogue/command.js');
    return runOnCatalogue({ ...context, ...direction, catalogue }, models, options, printWarnings);
  }
  if (positionals.length === 0) return filterLines(translateTexts);
  process.stdout.write(`${(await translateTexts([positionals.join(' ')])).join()}\n`);
}
