import type { Meter } from '../measure.js';
import type { Figures } from '../report.js';

/** Prints its tables. `meterFor` adds a model, by Hugging Face name or folder, and gives it the run's messages. */
export type Suite = (meterFor: (model: string) => Meter) => Promise<Figures | undefined>;
