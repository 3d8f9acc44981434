/** What the commands ask of the engine. A task answers many questions of one direction, each as if it were alone. */
import { pathToFileURL } from 'node:url';
import { requireWithinLimit } from '../../../web/src/arguments.js';
import type { MessageInContext } from '../../../web/src/context.js';
import { hasCode } from '../../../web/src/errors.js';
import type { EngineData, Leg, Score, SearchOptions } from '../../../web/src/host/engine.js';
import { createHost } from '../../../web/src/node/platform.js';
import type { DataFile, Direction } from '../../../web/src/protocol.js';

export interface TaskSettings {
  /** The folder of packs. */
  models: string;
  files: DataFile[];
  search?: Omit<SearchOptions, keyof EngineData>;
}

/** A message, and a translation of it that somebody gave. */
export type Translated = MessageInContext & { target: string };

export type Tasks = Awaited<ReturnType<typeof openTasks>>;

/** The directions' claims count from 0. */
const DATA_CLAIM = -1;

/** A direction's packs are loaded when first needed, and stay. */
export async function openTasks({ models, files, search = { quality: 'balanced' } }: TaskSettings) {
  const host = createHost({ models: pathToFileURL(models).href, simd: 'auto' });
  const data = await host.data(DATA_CLAIM, files);
  const claims = new Map<string, number>();

  async function load(direction: Direction) {
    const key = JSON.stringify(direction);
    const id = claims.get(key) ?? claims.size;
    claims.set(key, id);
    const { engine, routes } = await host.load({ id, directions: [direction] });
    const route = routes.flat();
    return { engine, route, via: route[1]?.from };
  }

  /** For questions to one model, which have no answer through English. */
  async function loadDirect(direction: Direction) {
    const { engine, route, via } = await load(direction);
    if (route[0] && !via) return { engine, leg: route[0] };
    throw new Error(`No single pack translates from '${direction.from}' to '${direction.to}'`);
  }

  async function wayBack({ from, to }: Direction): Promise<Leg[]> {
    try {
      return (await load({ from: to, to: from })).route;
    } catch (error) {
      if (hasCode(error, 'unknown-pair')) return [];
      throw error;
    }
  }

  return {
    async describe(direction: Direction, questions: { text?: never }[]) {
      const { engine, route, via } = await load(direction);
      return questions.map(() => ({ packs: route.map(({ pack }) => pack), via, inputQuota: engine.inputQuota }));
    },

    async translate(direction: Direction, messages: MessageInContext[]) {
      const { engine, route, via } = await load(direction);
      for (const { text } of messages) requireWithinLimit(text, engine.inputQuota);
      const back = search.quality === 'fast' ? [] : await wayBack(direction);
      const results = await host.screening.translate(engine, route, messages, { ...search, ...data, back });
      return results.map((result) => ({ ...result, via }));
    },

    async score(direction: Direction, messages: Translated[]) {
      const { engine, leg } = await loadDirect(direction);
      const pairs = messages.map(({ target, ...source }) => ({ source, target }));
      const scores = engine.score(leg, pairs);
      return messages.map(({ text, target }, index) => ({
        ...(scores[index] as Score),
        warnings: engine.check(direction, text, target, data.glossary),
      }));
    },

    async prepare(direction: Direction, messages: Translated[]) {
      const { engine, leg } = await loadDirect(direction);
      return messages.map(({ target, ...message }) => engine.prepare(leg, message, target, data.glossary));
    },

    async tokenize(direction: Direction, messages: MessageInContext[]) {
      const { engine, leg } = await loadDirect(direction);
      return messages.map(({ text }) => engine.tokenize(leg, text));
    },
  };
}
