/**
 * The engine on as many cores as the work deserves. A caller asks one question at a time, as if it were alone. The
 * questions that wait together go to the threads in batches, which changes no answer.
 */
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Direction } from '../../../web/src/protocol.js';
import type { Tasks, TaskSettings } from './tasks.js';
import type { Batch, Outcome } from './thread.js';

type Question<Task extends keyof Tasks> = Parameters<Tasks[Task]>[1][number];
export type Answer<Task extends keyof Tasks> = Awaited<ReturnType<Tasks[Task]>>[number];

/** For each task, the characters that take about as long as the start of a thread. They also make a full batch. */
const BATCH_LENGTH = { describe: 1, translate: 1000, score: 1000, prepare: 100_000, tokenize: 1_000_000 };

interface Request extends Omit<Batch, 'questions'> {
  question: unknown;
  /** As a share of a full batch. */
  size: number;
  settle: (outcome: Outcome) => void;
}

const goTogether = (a: Request, b: Request) =>
  a.task === b.task && a.direction.from === b.direction.from && a.direction.to === b.direction.to;

async function nextOutcomes(thread: Worker): Promise<Outcome[]> {
  return (await once(thread, 'message'))[0] as Outcome[];
}

export class EnginePool {
  /** The most threads. */
  readonly jobs: number;
  readonly #settings: TaskSettings;
  readonly #threads: Worker[] = [];
  readonly #idle: Worker[] = [];
  #waiting: Request[] = [];
  #batchesAsked = 0;
  #isRoundPlanned = false;
  #isClosed = false;

  /** `work` starts once the first thread has read the glossary and the like. */
  static async with(settings: TaskSettings, jobs: number, work: (pool: EnginePool) => Promise<void>): Promise<void> {
    const pool = new EnginePool(settings, jobs);
    try {
      await pool.#startThread();
      await work(pool);
    } finally {
      pool.#isClosed = true;
      await Promise.all(pool.#threads.map((thread) => thread.terminate()));
    }
  }

  private constructor(settings: TaskSettings, jobs: number) {
    this.#settings = settings;
    this.jobs = jobs;
  }

  async ask<Task extends keyof Tasks>(task: Task, direction: Direction, question: Question<Task>) {
    const size = ((question.text?.length ?? 0) + 1) / BATCH_LENGTH[task];
    this.#batchesAsked += size;
    const outcome = await new Promise<Outcome>((settle) => {
      this.#waiting.push({ task, direction, question, size, settle });
      this.#planRound();
    });
    if ('error' in outcome) throw new Error(outcome.error);
    return outcome.answer as Answer<Task>;
  }

  async #startThread(): Promise<void> {
    const thread = new Worker(new URL('engine-thread.js', import.meta.url), { workerData: this.#settings });
    this.#threads.push(thread);
    const [failure] = await nextOutcomes(thread);
    if (failure && 'error' in failure) throw new Error(failure.error);
    this.#release(thread);
  }

  #release(thread: Worker): void {
    this.#idle.push(thread);
    this.#planRound();
  }

  /** It waits for the next turn of the event loop, by when every answer has led to its next question. */
  #planRound(): void {
    if (this.#isRoundPlanned) return;
    this.#isRoundPlanned = true;
    setImmediate(() => {
      this.#isRoundPlanned = false;
      if (this.#isClosed) return;
      const deserved = Math.min(this.jobs, Math.floor(this.#batchesAsked), this.#waiting.length);
      // The others do the work of one that cannot start.
      while (this.#threads.length < deserved) this.#startThread().catch(() => undefined);
      while (this.#waiting.length > 0 && this.#idle.length > 0) {
        const requests = this.#takeBatch();
        void this.#run(this.#idle.pop() as Worker, requests);
      }
    });
  }

  /** The oldest request and those that can go with it, less a fair share for the other idle threads. */
  #takeBatch(): Request[] {
    const alike = this.#waiting.filter((request) => goTogether(request, this.#waiting[0] as Request));
    const batch = new Set<Request>();
    let size = 0;
    for (const request of alike.slice(0, Math.ceil(this.#waiting.length / this.#idle.length))) {
      batch.add(request);
      if ((size += request.size) >= 1) break;
    }
    this.#waiting = this.#waiting.filter((request) => !batch.has(request));
    return [...batch];
  }

  async #run(thread: Worker, requests: Request[]): Promise<void> {
    const { task, direction } = requests[0] as Request;
    thread.postMessage({ task, direction, questions: requests.map(({ question }) => question) } satisfies Batch);
    try {
      const outcomes = await nextOutcomes(thread);
      requests.forEach(({ settle }, index) => settle(outcomes[index] as Outcome));
      this.#release(thread);
    } catch (error) {
      const death = { error: `The engine's thread died: ${String(error)}` };
      for (const { settle } of [...requests, ...this.#waiting.splice(0)]) settle(death);
    }
  }
}
