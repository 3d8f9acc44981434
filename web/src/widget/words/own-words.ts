import { describeError } from '../../errors.js';
import { complain } from '../complain.js';
import type { OwnWords } from './launcher.js';

const isTable = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Keeps what is usable of the owner's JSON, and names the rest in the console. */
export function readOwnWords(json: string): OwnWords {
  const entries = (value: unknown, name: string): [string, unknown][] => {
    if (isTable(value)) return Object.entries(value);
    complain(`${name} must be an object`);
    return [];
  };
  const usable = (entry: [string, unknown]): entry is [string, string] => {
    if (typeof entry[1] !== 'string') complain(`the phrase "${entry[0]}" must be a string`);
    return typeof entry[1] === 'string';
  };
  try {
    return Object.fromEntries(
      entries(JSON.parse(json), 'the words').map(([tag, phrases]) => [
        tag,
        Object.fromEntries(entries(phrases, `the words for "${tag}"`).filter(usable)),
      ]),
    );
  } catch (error) {
    complain(`the words inside <sotto-chat> are not JSON: ${describeError(error)}`);
    return {};
  }
}
