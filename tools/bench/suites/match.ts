/** Sotto against a peer on one model, and on each of Firefox's sizes. */
import type { Tab } from '../browser.js';
import { byKey, compareRuns, compareTimes, printComparisons, type Comparison } from '../comparisons.js';
import { megabytes, printHeading } from '../markdown.js';
import type { Run } from '../measure.js';
import { inCheckout } from '../paths.js';
import type { Figures } from './suite.js';

export interface Match {
  /** Where it ran, and on what. */
  setting: string;
  messages: readonly Run[];
  /** The first is the median message. */
  comparisons: [Comparison, ...Comparison[]];
}

/** Of a race in the browser. `balancedWith` says on what model the default quality ran. */
export function compareMedians(
  [relaxed, plain, balanced, peer]: readonly [Run, Run, Run, Run],
  goals: Record<'relaxed' | 'plain' | 'balanced', number>,
  balancedWith: string,
): Match['comparisons'] {
  return [
    compareTimes('relaxed', 'Median message', relaxed, peer, goals.relaxed),
    ...compareRuns(relaxed, peer),
    compareTimes('plain', 'Median with plain SIMD', plain, peer, goals.plain),
    compareTimes('balanced', `Median at \`balanced\`, with ${balancedWith}`, balanced, peer, goals.balanced),
  ];
}

export async function compareMemory(ours: Tab, peer: Tab, goal: Comparison['goal']): Promise<Comparison> {
  const sizes = { ours: megabytes(await ours.memoryBytes()), peer: megabytes(await peer.memoryBytes()) };
  return { key: 'memory', label: 'WebAssembly memory', unit: 'MB', ...sizes, goal };
}

function figuresOf({ messages, comparisons }: Match): Figures {
  return { ratio: comparisons[0].peer / comparisons[0].ours, messages, ...byKey(comparisons) };
}

export function reportMatch(peerName: string, model: string, match: Match): Figures {
  printHeading(peerName, match.setting);
  printComparisons(peerName, { [model]: match.comparisons });
  return figuresOf(match);
}

/** The models are generated ones. The run's `ratio` is the middle one's. */
export async function matchEachTier(peerName: string, play: (folder: string) => Promise<Match>): Promise<Figures> {
  const inTier = (tier: string) => play(inCheckout(`build/generated/${tier}`));
  const tiers = { tiny: await inTier('tiny'), 'base-memory': await inTier('base-memory'), base: await inTier('base') };
  const ofEach = <Part>(part: (match: Match) => Part) =>
    Object.fromEntries(Object.entries(tiers).map(([tier, match]) => [tier, part(match)]));
  printHeading(peerName, tiers['base-memory'].setting);
  printComparisons(
    peerName,
    ofEach(({ comparisons }) => comparisons),
  );
  return { ratio: figuresOf(tiers['base-memory']).ratio, tiers: ofEach(figuresOf) };
}
