import type { Meter } from '../measure.js';

/** What a comparison leaves for the last line of output. */
export interface Figures {
  /** The peer's median time over ours. */
  ratio: number;
  [figure: string]: unknown;
}

/** Prints its tables. `meterFor` adds a model, by Hugging Face name or folder, and gives it the run's messages. */
export type Suite = (meterFor: (model: string) => Meter) => Promise<Figures | undefined>;
