import { parseArgs, type ParseArgsConfig } from 'node:util';
import { FORMALITIES } from '../../web/src/context.js';
import { describeError } from '../../web/src/errors.js';

/** The command line itself is wrong. */
export class UsageError extends Error {}

export const MODELS_OPTION = { models: { type: 'string' } } as const;
export const REGISTRY_OPTION = { registry: { type: 'string' } } as const;
export const DIRECTION_OPTIONS = { from: { type: 'string' }, to: { type: 'string' } } as const;
export const CATALOGUE_OPTIONS = { 'category-column': { type: 'string' }, encoding: { type: 'string' } } as const;
/** Of every command that shows messages to a model. */
export const MESSAGE_OPTIONS = {
  ...MODELS_OPTION,
  ...DIRECTION_OPTIONS,
  jobs: { type: 'string' },
  glossary: { type: 'string' },
  formality: { type: 'string' },
  'no-context': { type: 'boolean' },
} as const;

export function parse<const Options extends ParseArgsConfig['options']>(
  args: string[],
  options: Options,
  allowPositionals = true,
) {
  try {
    return parseArgs({ args, options, allowPositionals });
  } catch (error) {
    throw new UsageError(describeError(error));
  }
}

export function requireChoice<Choice extends string>(text: string, option: string, choices: readonly Choice[]): Choice {
  if (choices.includes(text as Choice)) return text as Choice;
  throw new UsageError(`${option} must be one of ${choices.join(', ')}, not '${text}'`);
}

export function readContextOptions<Values extends { formality?: string }>(values: Values) {
  return { ...values, formality: requireChoice(values.formality ?? 'auto', '--formality', FORMALITIES) };
}

export function requireOne(positionals: string[], what: string): string {
  const [first] = positionals;
  if (!first || positionals.length > 1) throw new UsageError(`Name one ${what}`);
  return first;
}

export function requireInteger(text: string, option: string, least: number, most: number): number {
  const value = Number(text);
  if (/^\d+$/.test(text) && value >= least && value <= most) return value;
  throw new UsageError(`${option} must be a whole number from ${least} to ${most}, not '${text}'`);
}
