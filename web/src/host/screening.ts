import type { MessageInContext } from '../context.js';
import type { Evidence } from '../protocol.js';
import type { Engine, JobHooks, JobResult, Leg, SearchOptions } from './engine.js';
import type { LazyParts } from './lazy-parts.js';

type Detector = Awaited<ReturnType<LazyParts['languageDetector']>>;

/** Messages wait for the detector, so that the network's speed changes no result. After this long its download has stalled. */
const PATIENCE_MS = 30_000;

export interface ScreeningHooks extends JobHooks {
  /** Called after any wait for the detector, before the engine starts. It ends the job by throwing. */
  start?: () => void;
}

/** Stands before the engine, and hands back the texts that are already in the reader's language. */
export class Screening {
  readonly #loadDetector: LazyParts['languageDetector'];
  #detector: Promise<Detector | undefined> | undefined;

  constructor(loadDetector: LazyParts['languageDetector']) {
    this.#loadDetector = loadDetector;
  }

  async translate(
    engine: Engine,
    route: Leg[],
    messages: MessageInContext[],
    options: SearchOptions,
    hooks: ScreeningHooks = {},
  ): Promise<JobResult[]> {
    const texts = messages.map(({ text }) => text);
    const readable = options.raw ? [] : await this.#findReadable(engine, route, texts);
    hooks.start?.();
    if (readable[0]) hooks.onText?.(texts[0] as string);
    const foreign = messages.filter((_, index) => !readable[index]);
    const results = (foreign.length > 0 ? await engine.translate(route, foreign, options, hooks) : []).values();
    const untouched = {
      confidence: 1,
      tokens: 0,
      warnings: [],
      alternatives: [],
      ...(options.ids && { targetIds: [] }),
      ...(options.explain && { explanation: [] }),
    };
    return texts.map((text, index) => (readable[index] ? { text, ...untouched } : (results.next().value as JobResult)));
  }

  async identify(text: string, expected: string): Promise<Evidence | null> {
    return (await (this.#detector ??= this.#load()))?.identify(text, expected) ?? null;
  }

  async #findReadable(engine: Engine, route: Leg[], texts: string[]): Promise<boolean[]> {
    const [from, to] = [route[0]?.from, route.at(-1)?.to];
    if (!from || !to) return [];
    const words = texts.map((text) => engine.wordsToIdentify({ from, to }, text));
    const detector = words.some(Boolean) ? await (this.#detector ??= this.#load()) : undefined;
    return detector ? words.map((text) => text !== '' && detector.isInTargetLanguage(text, { from, to })) : [];
  }

  /** A download that is late still serves later messages, and one that fails is tried again for the next. */
  #load(): Promise<Detector | undefined> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, PATIENCE_MS);
      const settle = (detector?: Detector) => {
        clearTimeout(timer);
        this.#detector = detector && Promise.resolve(detector);
        resolve(detector);
      };
      this.#loadDetector().then(settle, () => settle());
    });
  }
}
