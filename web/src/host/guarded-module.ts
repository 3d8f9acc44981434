import { describeError, SottoError, type ErrorCode } from '../errors.js';

interface Runtime {
  stackSave(): unknown;
  stackRestore(pointer: unknown): unknown;
}

/** Both modules export these, but Emscripten's generated types leave them out. */
interface ExceptionHelpers {
  getExceptionMessage(exception: WebAssembly.Exception): [type: string, message: string];
  decrementExceptionRefcount(exception: WebAssembly.Exception): void;
}

/** By the mangled name of the C++ type. */
const CODES: Record<string, ErrorCode> = {
  N5sotto9PackErrorE: 'invalid-pack',
  N5sotto13LanguageErrorE: 'unknown-pair',
  N5sotto10LimitErrorE: 'too-long',
  N5sotto11ImportErrorE: 'invalid-model',
};

/** An Emscripten module whose C++ exceptions arrive as `SottoError` and leave it fit for the next call. */
export class GuardedModule<Module extends Runtime> {
  readonly #module: Module & ExceptionHelpers;
  #crash: SottoError | undefined;

  static async instantiate<Module extends Runtime>(
    factory: (options: object) => Promise<Module>,
    compiled: WebAssembly.Module,
  ): Promise<GuardedModule<Module>> {
    const module = await new Promise<Module>((resolve, reject) => {
      const instantiateWasm = (imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) => {
        WebAssembly.instantiate(compiled, imports).then(done).catch(reject);
      };
      factory({ instantiateWasm }).then(resolve, reject);
    });
    return new GuardedModule(module);
  }

  private constructor(module: Module) {
    this.#module = module as Module & ExceptionHelpers;
  }

  get crashed(): boolean {
    return this.#crash !== undefined;
  }

  /** `action` must do nothing but call the module: any other error of its own counts as a crash. */
  call<T>(action: (module: Module) => T): T {
    if (this.#crash) throw this.#crash;
    const stack = this.#module.stackSave();
    try {
      return action(this.#module);
    } catch (error) {
      if (!(error instanceof WebAssembly.Exception)) {
        // A trap unwinds no C++ frame, so the heap can no longer be trusted.
        this.#crash = new SottoError('engine-crashed', `The engine crashed: ${describeError(error)}`);
        throw this.#crash;
      }
      // An exception that leaves WebAssembly neither resets the C++ stack nor frees itself.
      this.#module.stackRestore(stack);
      const [type, message] = this.#module.getExceptionMessage(error);
      this.#module.decrementExceptionRefcount(error);
      if (type === 'St9bad_alloc') throw new SottoError('out-of-memory', 'The engine ran out of memory');
      throw new SottoError(CODES[type] ?? 'internal', message);
    }
  }
}
