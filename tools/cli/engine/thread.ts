/** The script of a pool's thread. It has an engine of its own, and answers one batch at a time. */
import { parentPort, workerData } from 'node:worker_threads';
import { describeError } from '../../../web/src/errors.js';
import type { Direction } from '../../../web/src/protocol.js';
import { openTasks, type Tasks, type TaskSettings } from './tasks.js';

export interface Batch {
  task: keyof Tasks;
  direction: Direction;
  questions: unknown[];
}

export type Outcome = { answer: unknown } | { error: string };

const failure = (error: unknown): Outcome => ({ error: describeError(error) });

async function answer(tasks: Tasks, { task, direction, questions }: Batch): Promise<Outcome[]> {
  try {
    return (await tasks[task](direction, questions as never[])).map((result) => ({ answer: result }));
  } catch (error) {
    if (questions.length === 1) return [failure(error)];
    // The engine does not say which question it refused.
    const outcomes: Outcome[] = [];
    for (const one of questions) outcomes.push(...(await answer(tasks, { task, direction, questions: [one] })));
    return outcomes;
  }
}

const reply = (outcomes: Outcome[]) => parentPort?.postMessage(outcomes);

try {
  const tasks = await openTasks(workerData as TaskSettings);
  parentPort?.on('message', (batch: Batch) => void answer(tasks, batch).then(reply));
  reply([]);
} catch (error) {
  reply([failure(error)]);
}
