import { inCheckout } from './paths.js';

interface TestSupport {
  startStaticServer: (
    mounts: Record<string, string>,
    options: { headers: Record<string, string> },
  ) => Promise<{
    url: string;
    requests: { path: string }[];
    fault(path: RegExp, change: (answer: { body: Buffer }) => { body: string }): void;
    close(): Promise<void>;
  }>;
}

/** The tests' server. Tests have no types, so it is imported where the compiler does not follow. */
export const { startStaticServer } = (await import(inCheckout('tests/support/static-server.js'))) as TestSupport;
