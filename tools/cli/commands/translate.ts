import { NO_CONTEXT } from '../../../web/src/context.js';
import { QUALITIES } from '../../../web/src/options.js';
import { DATA_KINDS, type Direction } from '../../../web/src/protocol.js';
import type { Answer, EnginePool } from '../engine/pool.js';
import { withEngine } from '../engine/with-engine.js';
import { filterLines } from '../rows/filter-lines.js';
import { filterRows } from '../rows/filter-rows.js';
import { printExplanation } from '../terminal/explain.js';
import { print } from '../terminal/print.js';
import { printWarnings } from '../terminal/warnings.js';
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
/** In characters. A text up to this length is translated sooner than the engine is optimised. */
const BRIEF_TEXT = 300;

type Options = ReturnType<typeof readOptions>;

function readOptions(args: string[]) {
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

  const text = positionals.length > 0 ? positionals.join(' ') : undefined;
  return { ...readContextOptions(values), text, search: { quality, raw, beam, samples, explain, ids } };
}

function translateRows(pool: EnginePool, options: Options): Promise<void> {
  const { quality, explain, ids } = options.search;
  return filterRows(pool.jobs, { ...options, isTranslating: true }, async (direction, message) => {
    const result = await pool.ask('translate', direction, message);
    return {
      translation: result.text,
      confidence: result.confidence,
      warnings: result.warnings,
      ...(quality !== 'fast' && { alternatives: result.alternatives }),
      ...(explain && { explanation: result.explanation }),
      ...(result.via && { via: result.via }),
      ...(ids && { target_ids: result.targetIds }),
    };
  });
}

async function translateTexts(pool: EnginePool, direction: Direction, { text, formality, explain }: Options) {
  const convert = (source: string) => pool.ask('translate', direction, { ...NO_CONTEXT, formality, text: source });
  const format = (result: Answer<'translate'>, line?: number) => {
    printWarnings(result.warnings, line);
    if (explain) printExplanation(result);
    return `${result.text}\n`;
  };
  return text === undefined ? filterLines(pool.jobs, { convert, format }) : print(format(await convert(text)));
}

export async function run(args: string[]): Promise<void> {
  const options = readOptions(args);
  const { from, to, text, catalogue, search } = options;
  const isBrief = text !== undefined && text.length <= BRIEF_TEXT && search.quality !== 'best';
  await withEngine({ ...options, isBrief }, async (pool) => {
    if (options.jsonl) return translateRows(pool, options);
    const direction = { from, to } as Direction;
    // A wrong pair or a damaged pack is reported now, before anybody types a line.
    const route = await pool.ask('describe', direction, {});
    if (route.via)
      console.error(`No pack translates from ${direction.from} to ${direction.to}, so this goes via ${route.via}.`);
    if (catalogue === undefined) return translateTexts(pool, direction, options);
    const { runOnCatalogue } = await import('../catalogue/command.js');
    return runOnCatalogue({ ...options, ...direction, catalogue }, pool, route);
  });
}
