export interface Sample {
  text: string;
  ms: number;
}

/** An engine that is ready to translate, and that times each call where the call is made. */
export interface Contender {
  name: string;
  translate(text: string): Promise<Sample>;
}

/** Rotated each round and reversed every other, so that no contender always runs in the wake of the same one. */
function turnOrder<Item>(items: readonly Item[], round: number): Item[] {
  const first = round % items.length;
  const order = [...items.slice(first), ...items.slice(0, first)];
  return Math.floor(round / items.length) % 2 === 0 ? order : order.reverse();
}

/** One list of samples for each contender. */
export type Results<Contenders extends readonly Contender[], Result> = { [Index in keyof Contenders]: Result };

/** Gives each text to every contender before the next text, so that the machine's drift falls on all alike. */
export async function race<const Contenders extends readonly Contender[]>(
  contenders: Contenders,
  texts: readonly string[],
): Promise<Results<Contenders, Sample[]>> {
  const lanes = contenders.map((contender) => ({ contender, samples: [] as Sample[] }));
  for (const [round, text] of texts.entries()) {
    for (const { contender, samples } of turnOrder(lanes, round)) samples.push(await contender.translate(text));
  }
  return lanes.map(({ samples }) => samples) as Results<Contenders, Sample[]>;
}

export async function timed(translate: () => Promise<string> | string): Promise<Sample> {
  const start = performance.now();
  const text = await translate();
  return { text, ms: performance.now() - start };
}
