import { readdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import { FILE_NAMES, languageTag, ROLES, type Role } from './firefox-files.js';

export interface LocalModel {
  folder: string;
  files: Map<Role, string>;
  /** Empty if the model's name does not say. */
  from: string;
  to: string;
}

/** As in model.ende.intgemm.alphas.bin. Longer codes are not separated either, but then one side is English. */
const PAIR = /^model\.(?:([a-z]{2})([a-z]{2})|(en)([a-z]{3}|[a-z]{2}_[a-z]+)|([a-z]{3}|[a-z]{2}_[a-z]+)(en))\./;

/** The names that start and end like the role's. Of a file and its gzipped copy, only the file. */
function withRole(names: string[], role: Role): string[] {
  const { name: start, ext } = parse(FILE_NAMES[role]);
  const hasEnding = (name: string) =>
    name.endsWith(ext) || (name.endsWith(`${ext}.gz`) && !names.includes(name.slice(0, -'.gz'.length)));
  return names.filter((name) => name.startsWith(`${start}.`) && hasEnding(name));
}

function modelsIn(folder: string): LocalModel[] {
  const names = readdirSync(folder).sort();
  const models = withRole(names, 'model');
  return models.map((model) => {
    const [from = '', to = ''] = PAIR.exec(model)?.slice(1).filter(Boolean) ?? [];
    const files = new Map<Role, string>([['model', model]]);
    for (const role of ROLES.filter((other) => other !== 'model')) {
      const all = withRole(names, role);
      const own = all.filter((name) => name.includes(`.${from}${to}.`));
      const reverse = all.filter((name) => name.includes(`.${to}${from}.`));
      const others = all.filter((name) => !reverse.includes(name));
      // Mozilla's older models use one vocabulary for both directions, named after either.
      const choices = [own, role === 'vocab' ? reverse : [], models.length === 1 ? others : []];
      const [file, rival] = choices.find((found) => found.length > 0) ?? [];
      if (rival) throw new Error(`${folder} has both ${file} and ${rival} for ${model}. Keep one of them`);
      if (file) files.set(role, file);
    }
    return { folder, files, from: languageTag(from) ?? '', to: languageTag(to) ?? '' };
  });
}

/** The Firefox models in a folder or, if it has none, in the folders directly inside it. */
export function findFirefoxModels(folder: string): LocalModel[] {
  const models = modelsIn(folder);
  if (models.length > 0) return models;
  const inner = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return inner.flatMap(({ name }) => modelsIn(join(folder, name)));
}
