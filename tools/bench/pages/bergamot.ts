import type { FirefoxFiles } from '../firefox-files.js';
import { importServed, type PageEngine } from './page-engine.js';

export interface BergamotSettings {
  files: FirefoxFiles;
  /** Above 1, a text's lines go to its batch translator, this many at a time. */
  batchSize: number;
}

type Translator = new (
  options: object,
  backing: object,
) => { translate(request: object): Promise<{ target: { text: string } }> };

interface Bergamot {
  TranslatorBacking: new (options: object) => object;
  LatencyOptimisedTranslator: Translator;
  BatchTranslator: Translator;
}

/** Only a key: the one model that is on offer gets it, whatever its languages. */
const PAIR = { from: 'source', to: 'target' };

/** Bergamot leaves caching to its host. This is the store that the other engines use. */
async function readCached(file: string): Promise<ArrayBuffer> {
  const url = `/model/${file}`;
  const cache = await caches.open('bergamot');
  const response = await cache.match(url);
  if (response) return response.arrayBuffer();
  await cache.add(url);
  return readCached(file);
}

async function readModel({ model, shortlist, vocabularies }: FirefoxFiles) {
  const [weights, lexicon, ...vocabs] = await Promise.all([
    readCached(model),
    shortlist === undefined ? new ArrayBuffer(0) : readCached(shortlist),
    ...vocabularies.map(readCached),
  ]);
  // No `config`: its defaults are greedy search and fixed activation scales.
  return { model: weights, shortlist: lexicon, vocabs };
}

export async function open({ files, batchSize }: BergamotSettings): Promise<PageEngine> {
  const model = readModel(files); // Read while the runtime starts.
  const bergamot = await importServed<Bergamot>('/bergamot/translator.js');
  class LocalBacking extends bergamot.TranslatorBacking {
    loadModelRegistery() {
      return Promise.resolve([PAIR]);
    }
    loadTranslationModel() {
      return model;
    }
  }
  const options = { batchSize, workers: 1, cacheSize: 0 };
  const Translator = batchSize > 1 ? bergamot.BatchTranslator : bergamot.LatencyOptimisedTranslator;
  const translator = new Translator(options, new LocalBacking(options));
  const translate = async (text: string) => (await translator.translate({ ...PAIR, text, html: false })).target.text;
  if (batchSize === 1) return { translate };
  return { translate: async (text) => (await Promise.all(text.split('\n').map(translate))).join('\n') };
}
