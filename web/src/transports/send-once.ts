import type { State } from './transport.js';

/** The widget repeats only the message at the head of its outbox, so this many ids are plenty. */
const REMEMBERED = 100;

interface Ledger<Trace> {
  /** The latest messages that are known to have arrived. */
  arrived: string[];
  /** The attempt whose outcome is unknown. */
  open?: { id: string; trace: Trace; doubtedSince?: number };
}

/** How to send one message. A `Trace` is JSON with which any tab can look for it on the service afterwards. */
export interface Delivery<Trace> {
  prepare(): Promise<Trace>;
  post(trace: Trace): Promise<void>;
  /** Whether a failure of `post` proves that nothing was stored. */
  provesAbsent?(error: unknown): boolean;
  /** Whether it proves at least that the service is done with the attempt, so that `find` need not wait. */
  provesEnded?(error: unknown): boolean;
  /**
   * Whether an earlier attempt arrived. It may be false only when that attempt can no longer arrive.
   * `doubtedSince` is a time, in milliseconds since 1970, at which the attempt had ended on our side.
   */
  find(trace: Trace, doubtedSince: number): Promise<boolean>;
}

/**
 * Sends exactly once to a service that drops no duplicates. Each attempt is written down before it is made, and one
 * that has no outcome is looked for before anything else goes out, which also keeps the order.
 */
export async function sendOnce<Trace>(state: State, id: string, delivery: Delivery<Trace>): Promise<void> {
  const save = (ledger: Ledger<Trace>) => state.set('sent', { ...ledger, arrived: ledger.arrived.slice(-REMEMBERED) });
  const ledger = ((await state.get('sent')) ?? { arrived: [] }) as Ledger<Trace>;
  let { arrived } = ledger;

  if (ledger.open) {
    const doubtedSince = Math.min(ledger.open.doubtedSince ?? Infinity, Date.now());
    await save({ arrived, open: { ...ledger.open, doubtedSince } });
    if (await delivery.find(ledger.open.trace, doubtedSince)) arrived = [...arrived, ledger.open.id];
    await save({ arrived });
  }
  if (arrived.includes(id)) return;

  const trace = await delivery.prepare();
  await save({ arrived, open: { id, trace } });
  try {
    await delivery.post(trace);
  } catch (error) {
    if (delivery.provesAbsent?.(error)) await save({ arrived });
    if (delivery.provesEnded?.(error)) await save({ arrived, open: { id, trace, doubtedSince: 0 } });
    throw error;
  }
  await save({ arrived: [...arrived, id] });
}
