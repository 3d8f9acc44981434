import { readProduct, type PageProduct } from './product.js';

/** A busy page changes all the time, so it is read at most once in this many milliseconds. */
const INTERVAL = 300;

/** Follows the page's product while a single-page app navigates. */
export class ProductWatch {
  readonly #attribute: () => string | undefined;
  #last: { attribute: string | undefined; product: PageProduct | undefined } | undefined;
  #timer: number | undefined;

  constructor(attribute: () => string | undefined, onChange: () => void) {
    this.#attribute = attribute;
    const check = () => {
      this.#timer = undefined;
      if (JSON.stringify(this.current) !== JSON.stringify(this.read())) onChange();
    };
    const observer = new MutationObserver(() => (this.#timer ??= window.setTimeout(check, INTERVAL)));
    observer.observe(document, {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter: ['content', 'href'],
    });
  }

  /** It may be a moment old. */
  get current(): PageProduct | undefined {
    return this.#last && this.#last.attribute === this.#attribute() ? this.#last.product : this.read();
  }

  read(): PageProduct | undefined {
    const attribute = this.#attribute();
    this.#last = { attribute, product: readProduct(attribute) };
    return this.#last.product;
  }
}
