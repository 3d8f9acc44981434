import type { Announce } from './events.js';
import type { PageProduct } from './page/product.js';

interface Facts {
  language: string;
  product: PageProduct | undefined;
  unread: number;
}

/** Fires an event in the page for each fact about the chat that has changed. */
export class PageNews {
  readonly #announce: Announce;
  #told: Facts;

  constructor(announce: Announce, language: string) {
    this.#announce = announce;
    this.#told = { language, product: undefined, unread: 0 };
  }

  /** Returns what the page had been told before. */
  tell(facts: Facts): Facts {
    const { language, product, unread } = facts;
    const before = this.#told;
    this.#told = facts;
    if (unread !== before.unread) this.#announce('sotto-unread', { count: unread });
    if (JSON.stringify(product) !== JSON.stringify(before.product)) {
      this.#announce('sotto-product', { product: structuredClone(product) ?? null });
    }
    if (language !== before.language) this.#announce('sotto-language', { language });
    return before;
  }
}
