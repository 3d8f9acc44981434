import pLimit from 'p-limit';
import { hasCode, SottoError } from '../../../web/src/errors.js';
import { download, readAtMost } from '../../../web/src/host/download.js';

/** Above any script, engine, page or manifest. */
const MAX_BYTES = 32 << 20;
/** As in browsers. */
const MAX_REDIRECTS = 20;
const PATIENCE_SECONDS = 20;

export interface Answer {
  /** Where the redirects ended. */
  url: URL;
  headers: Headers;
  bytes: Uint8Array<ArrayBuffer>;
  /** The headers of each redirect on the way. */
  redirects: Headers[];
}

export class RedirectError extends Error {}

/** Asks for files as a browser would, but only on the origins that the user named. */
export class Client {
  readonly #origins: string[];
  readonly #page: URL | undefined;
  readonly #inTurn = pLimit(4);

  constructor(address: URL, page: URL | undefined) {
    this.#origins = [address.origin, (page ?? address).origin];
    this.#page = page;
  }

  mayContact(url: URL): boolean {
    return this.#origins.includes(url.origin);
  }

  get(url: URL): Promise<Answer> {
    return this.#inTurn(() => this.#follow(url));
  }

  async #follow(start: URL): Promise<Answer> {
    const redirects: Headers[] = [];
    for (let url = start; redirects.length <= MAX_REDIRECTS;) {
      if (!this.mayContact(url)) throw new RedirectError(`${start.href} leads to ${url.href}, which was not contacted`);
      const { headers, bytes } = await this.#ask(url);
      if (bytes) return { url, headers, bytes, redirects };
      redirects.push(headers);
      const location = headers.get('location') ?? '';
      if (!URL.canParse(location, url)) throw new RedirectError(`${start.href} redirects to no valid address`);
      url = new URL(location, url);
    }
    throw new RedirectError(`${start.href} redirects without end`);
  }

  /** A redirect has no `bytes`. */
  async #ask(url: URL): Promise<{ headers: Headers; bytes?: Answer['bytes'] }> {
    const stop = new AbortController();
    const silence = () => stop.abort(new Error(`the server was silent for ${PATIENCE_SECONDS} seconds`));
    const timer = setTimeout(silence, PATIENCE_SECONDS * 1000);
    const headers = new Headers({ 'accept-encoding': 'gzip, deflate, br' });
    // Many hosts send their CORS headers only to a request that names its origin.
    if (this.#page && this.#page.origin !== url.origin) headers.set('origin', this.#page.origin);
    const init: RequestInit = { headers, redirect: 'manual', signal: stop.signal };
    try {
      return await download(url, init, async (response) => {
        const bytes = await readAtMost(response, MAX_BYTES + 1, () => timer.refresh());
        if (bytes.length > MAX_BYTES) throw new SottoError('damaged-file', `${url.href} has over ${MAX_BYTES} bytes`);
        return { headers: response.headers, bytes };
      });
    } catch (error) {
      // To `download` a redirect is a failure like any other, so a second request learns where it leads.
      const again = hasCode(error, 'unreachable-file') ? await fetch(url, init).catch(() => undefined) : undefined;
      if (again && again.status >= 300 && again.status < 400 && again.headers.has('location'))
        return { headers: again.headers };
      throw error;
    } finally {
      clearTimeout(timer);
      stop.abort();
    }
  }
}
