import { readdirSync } from 'node:fs';

/** The names of one model's files, in a folder that holds them uncompressed. */
export interface FirefoxFiles {
  model: string;
  shortlist: string | undefined;
  /** One that both languages share, or the source's and then the target's. */
  vocabularies: string[];
}

export function findFirefoxFiles(folder: string): FirefoxFiles {
  const names = readdirSync(folder).sort();
  const model = names.find((name) => /^model\..*bin$/.test(name));
  const vocabularies = names.filter((name) => /^(src|trg)?vocab\..*spm$/.test(name));
  if (!model || vocabularies.length === 0) throw new Error(`${folder} needs a model.*.bin and a vocab.*.spm`);
  return { model, shortlist: names.find((name) => /^lex\..*bin$/.test(name)), vocabularies };
}
