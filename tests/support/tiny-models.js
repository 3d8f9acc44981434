import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FIXTURES } from './paths.js';
import { sotto } from './sotto-command.js';

/** Runs once, before all tests. The second pack knows no French: it is there to be reached through English. */
export default async function buildTinyModels() {
  const models = mkdtempSync(join(tmpdir(), 'sotto-tiny-models-'));
  const add = (...options) => sotto(['add', join(FIXTURES, 'tiny-t5'), '--models', models, ...options]);
  await add();
  await add('--name', 'tiny-fr', '--from', 'en', '--to', 'fr');
  process.env.SOTTO_TINY_MODELS = models;
  return () => rmSync(models, { recursive: true });
}
