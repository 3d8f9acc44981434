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

/** JavaScript Promise Integration, which TypeScript's library leaves out. */
const JSPI = WebAssembly as {
  Suspending?: new (wait: unknown) => () => void;
  promising?: (run: unknown) => () => Promise<void>;
};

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
  readonly #exports: WebAssembly.Exports;
  #crash: SottoError | undefined;

  static async instantiate<Module extends Runtime>(
    factory: (options: object) => Promise<Module>,
    compiled: WebAssembly.Module,
  ): Promise<GuardedModule<Module>> {
    let exports: WebAssembly.Exports = {};
    const module = await new Promise<Module>((resolve, reject) => {
      const instantiateWasm = (imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) => {
        const { env } = imports;
        if (env?.await_gpu && JSPI.Suspending) env.await_gpu = new JSPI.Suspending(env.await_gpu);
        WebAssembly.instantiate(compiled, imports)
          .then((instance) => {
            ({ exports } = instance);
            done(instance);
          })
          .catch(reject);
      };
      factory({ instantiateWasm }).then(resolve, reject);
    });
    return new GuardedModule(module, exports);
  }

  private constructor(module: Module, exports: WebAssembly.Exports) {
    this.#module = module as Module & ExceptionHelpers;
    this.#exports = exports;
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
      throw this.#explain(error, stack);
    }
  }

  /**
   * Runs on the GPU the work that `defer` leaves with the module (see wasm/gpu.h). `call` may be used while it waits,
   * but a second such run may not, because both would use the one C++ stack.
   */
  async callOnGpu(gpu: object, defer: () => void): Promise<unknown> {
    const deferred = { gpu, result: undefined };
    this.call(defer);
    Object.assign(this.#module, { deferred });
    const stack = this.#module.stackSave();
    try {
      await JSPI.promising?.(this.#exports.run_deferred)();
      return deferred.result;
    } catch (error) {
      throw this.#explain(error, stack);
    }
  }

  #explain(error: unknown, stack: unknown): SottoError {
    if (!(error instanceof WebAssembly.Exception)) {
      // A trap unwinds no C++ frame, so the heap can no longer be trusted.
      this.#crash = new SottoError('engine-crashed', `The engine crashed: ${describeError(error)}`);
      return this.#crash;
    }
    // An exception that leaves WebAssembly neither resets the C++ stack nor frees itself.
    this.#module.stackRestore(stack);
    const [type, message] = this.#module.getExceptionMessage(error);
    this.#module.decrementExceptionRefcount(error);
    if (type === 'St9bad_alloc') return new SottoError('out-of-memory', 'The engine ran out of memory');
    return new SottoError(CODES[type] ?? 'internal', message);
  }
}
