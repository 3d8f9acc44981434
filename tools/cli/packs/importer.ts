import createImporter, { type MainModule } from '#importer';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { GuardedModule } from '../../../web/src/host/guarded-module.js';
import { MANIFEST } from '../../../web/src/host/model-folder.js';
import { sha256, writeFile } from '../files.js';
import { showProgress } from '../terminal/progress.js';

/** An empty field is looked up in the model's files. */
export interface ImportOptions {
  name: string;
  /** Where the model came from, for the credit. */
  origin: string;
  licence: string;
  from: string;
  to: string;
}

/** What the command line decides. */
export type Choices = Omit<ImportOptions, 'origin'>;

/** The C++ code that writes packs and indexes. */
export class Importer {
  /** Differs between importers that may write different packs. */
  readonly version: string;
  readonly #module: GuardedModule<MainModule>;

  static async start(): Promise<Importer> {
    const code = await readFile(new URL('importer.wasm', import.meta.url));
    return new Importer(await GuardedModule.instantiate(createImporter, await WebAssembly.compile(code)), sha256(code));
  }

  private constructor(module: GuardedModule<MainModule>, version: string) {
    this.#module = module;
    this.version = version;
  }

  /** Writes the shards and the manifest into the folder `pack`. */
  writePack(model: string, pack: string, options: ImportOptions): void {
    // An exception must not pass through the C++ frames, so it waits here.
    let failure: unknown;
    const storeShard = (bytes: Uint8Array) => {
      const hash = sha256(bytes);
      const file = `${hash.slice(0, 16)}.bin`;
      try {
        writeFile(join(pack, file), bytes);
        return { file, sha256: hash };
      } catch (error) {
        failure = error;
        return { file: '', sha256: '' };
      }
    };
    const onProgress = (done: number) => showProgress(`Converting ${options.name}: ${Math.round(100 * done)}%`);
    try {
      const manifest = this.#module.call((module) => module.importModel(model, options, storeShard, onProgress));
      writeFile(join(pack, MANIFEST), manifest);
    } catch (error) {
      throw failure ?? error;
    }
  }

  addToIndex(index: string, manifest: string): string {
    return this.#module.call((module) => module.addToIndex(index, manifest));
  }
}
