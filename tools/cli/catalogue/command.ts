/** `sotto translate --catalogue`: from its options to the catalogue, the engine and the output. */
import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { version } from '../../../package.json';
import { NO_CONTEXT, type Formality } from '../../../web/src/context.js';
import type { SearchOptions } from '../../../web/src/host/engine.js';
import { MANIFEST } from '../../../web/src/host/model-folder.js';
import { defaultModels } from '../../../web/src/node/platform.js';
import type { Direction } from '../../../web/src/protocol.js';
import { hashFile, readIfPresent } from '../files.js';
import type { InstalledModels } from '../installed-models.js';
import { UsageError } from '../usage.js';
import { openCatalogue } from './catalogue.js';
import type { TranslateTexts } from './gatherer.js';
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
  const settings = Object.entries(options).filter(([name]) => !['catalogue', 'out', 'models'].includes(name));
  const hash = createHash('sha256').update(JSON.stringify([version, settings.sort()]));
  for (const pack of packs) hash.update(readIfPresent(join(models, pack, MANIFEST)) ?? '');
  for (const path of [glossary, memory, reranker]) if (path !== undefined) hash.update(readIfPresent(path) ?? '');
  return hashFile(catalogue, hash);
}

export async function runOnCatalogue(
  options: CatalogueOptions,
  models: InstalledModels,
  search: SearchOptions,
  warn: Translator['warn'],
): Promise<void> {
  const { from, to, out, encoding, formality } = options;
  const columns = options.columns?.flatMap((list) => list.split(','));
  const categoryColumn = options['category-column'];
  const catalogue = await openCatalogue(options.catalogue, { columns, categoryColumn, encoding, from });
  if (out !== undefined) checkOut(out, options.catalogue);
  const overview = await survey(catalogue);

  const { engine, route } = await models.load({ from, to });
  const translateTexts: TranslateTexts = async (texts) => {
    // One paragraph over the engine's limit must not stop a run of hours.
    const fits = ({ text }: { text: string }) => text.length <= engine.inputQuota;
    const messages = texts.filter(fits).map(({ text, ...page }) => ({
      ...NO_CONTEXT,
      ...(!options['no-context'] && page),
      text,
      formality,
    }));
    const results = (await models.translate({ from, to }, messages, search)).values();
    return texts.map((text) => (fits(text) && results.next().value) || { ...text, warnings: ['incomplete'] });
  };

  const { headings, translated } = catalogue.layout;
  if (!encoding && catalogue.encoding !== 'utf-8') console.error(`Reading it as ${catalogue.encoding}.`);
  console.error(`Translating ${translated.map((place) => headings[place]).join(', ')} in ${overview.rowCount} rows.`);
  const packs = route.map(({ pack }) => pack);
  const output = out === undefined ? STANDARD_OUTPUT : fileOutput(out, await describeJob(options, packs));
  await translateCatalogue(catalogue, overview, { translateTexts, warn }, output);
}
