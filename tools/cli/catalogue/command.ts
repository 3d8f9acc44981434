/** `sotto translate --catalogue`: from its options to the catalogue, the engine and the output. */
import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { version } from '../../../package.json';
import { NO_CONTEXT, type Formality } from '../../../web/src/context.js';
import { MANIFEST } from '../../../web/src/host/model-folder.js';
import { defaultModels } from '../../../web/src/node/platform.js';
import type { Direction } from '../../../web/src/protocol.js';
import type { Answer, EnginePool } from '../engine/pool.js';
import { hashFile, readIfPresent } from '../files.js';
import { printWarnings } from '../terminal/warnings.js';
import { UsageError } from '../usage.js';
import { openCatalogue } from './catalogue.js';
import { fileOutput, STANDARD_OUTPUT } from './output.js';
import { survey } from './survey.js';
import { translateCatalogue, type Translator } from './translate-catalogue.js';

export interface CatalogueOptions extends Direction {
  catalogue: string;
  out?: string;
  columns?: string[];
  'category-column'?: string;
  encoding?: string;
  models?: string;
  glossary?: string;
  memory?: string;
  reranker?: string;
  formality: Formality;
  'no-context'?: boolean;
}

function checkOut(out: string, catalogue: string): void {
  const [target, source] = [statSync(out, { throwIfNoEntry: false }), statSync(catalogue)];
  if (!out || (target && !target.isFile())) throw new UsageError(`--out must name a file, and '${out}' is none`);
  if (target?.ino === source.ino && target.dev === source.dev)
    throw new UsageError('--out names the catalogue itself, whose text would be lost');
}

/** A hash of all that decides the output. A manifest holds the hashes of its pack's files. */
function describeJob(options: CatalogueOptions, packs: string[]): Promise<string> {
  const { catalogue, models = defaultModels(), glossary, memory, reranker } = options;
  const settings = Object.entries(options).filter(([name]) => !['catalogue', 'out', 'models', 'jobs'].includes(name));
  const hash = createHash('sha256').update(JSON.stringify([version, settings.sort()]));
  for (const pack of packs) hash.update(readIfPresent(join(models, pack, MANIFEST)) ?? '');
  for (const path of [glossary, memory, reranker]) if (path !== undefined) hash.update(readIfPresent(path) ?? '');
  return hashFile(catalogue, hash);
}

export async function runOnCatalogue(
  options: CatalogueOptions,
  pool: EnginePool,
  { packs, inputQuota }: Answer<'describe'>,
): Promise<void> {
  const { from, to, out, encoding, formality } = options;
  const columns = options.columns?.flatMap((list) => list.split(','));
  const categoryColumn = options['category-column'];
  const catalogue = await openCatalogue(options.catalogue, { columns, categoryColumn, encoding, from });
  if (out !== undefined) checkOut(out, options.catalogue);
  const overview = await survey(catalogue);

  const translate: Translator['translate'] = (text, page) => {
    // One paragraph over the engine's limit must not stop a run of hours.
    if (text.length > inputQuota) return Promise.resolve({ text, warnings: ['incomplete'] });
    return pool.ask('translate', { from, to }, { ...NO_CONTEXT, ...(!options['no-context'] && page), text, formality });
  };

  const { headings, translated } = catalogue.layout;
  if (!encoding && catalogue.encoding !== 'utf-8') console.error(`Reading it as ${catalogue.encoding}.`);
  console.error(`Translating ${translated.map((place) => headings[place]).join(', ')} in ${overview.rowCount} rows.`);
  const output = out === undefined ? STANDARD_OUTPUT : fileOutput(out, await describeJob(options, packs));
  await translateCatalogue(catalogue, overview, { translate, warn: printWarnings, jobs: pool.jobs }, output);
}
