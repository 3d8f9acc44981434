// The panel that tells why each message was translated as it was.
import type * as Sotto from '../../src/widget/sotto.js';
import { button, element } from './element.js';
import { poolOf } from './pool.js';

type Explained = Sotto.ChatEvents['sotto-explanation']['detail'];

const LANGUAGES = { customer: 'de', agent: 'en' };

/** The words that `other` lacks are marked. */
function marked(text: string, other: string): (Node | string)[] {
  const split = (whole: string) => whole.split(/(\p{L}+)/u);
  const known = new Set(split(other));
  return split(text).map((piece, index) => (index % 2 && !known.has(piece) ? element('mark', {}, piece) : piece));
}

export class Inspector {
  readonly element: HTMLElement;
  readonly toggle = button('Why this translation?', { 'aria-expanded': 'false' }, () =>
    this.show(!!this.element.hidden),
  );
  readonly #chat: Sotto.ChatElement;
  readonly #list = element('div', { class: 'entries' });
  /** It shares the widget's worker and model. */
  #library: ReturnType<typeof Sotto.Conversation.create> | undefined;
  #product: Sotto.ChatEvents['sotto-product']['detail']['product'] = null;

  constructor(chat: Sotto.ChatElement) {
    this.#chat = chat;
    const close = button('Close', {}, () => {
      this.show(false);
      this.toggle.focus();
    });
    const heading = element('div', { class: 'heading' }, element('h2', {}, 'Why this translation?'), close);
    this.element = element(
      'section',
      { class: 'why', lang: 'en', 'aria-label': 'Why this translation?', hidden: '' },
      heading,
      this.#list,
    );
    chat.toggleAttribute('explain', true);
    chat.addEventListener('sotto-product', ({ detail }) => (this.#product = detail.product));
    chat.addEventListener('sotto-explanation', ({ detail }) => void this.#add(detail));
  }

  show(shown: boolean): void {
    this.element.hidden = !shown;
    this.toggle.ariaExpanded = String(shown);
    if (shown) this.element.scrollIntoView({ block: 'nearest' });
  }

  clear(): void {
    this.#list.replaceChildren();
  }

  async #add({ sender, text, translation }: Explained): Promise<void> {
    const [from, to] =
      sender === 'customer' ? [LANGUAGES.customer, LANGUAGES.agent] : [LANGUAGES.agent, LANGUAGES.customer];
    const line = (label: string, ...words: (Node | string)[]) =>
      element('span', { class: 'line' }, element('small', {}, label), element('span', { lang: to }, ...words));
    const withContext = this.#chat.getAttribute('context') !== 'off';
    const result = line(withContext ? 'With context' : 'Context off', translation.text);
    const summary = element('summary', {}, element('b', { lang: from }, text), result);
    const confidence = element('p', {}, `Confidence ${Math.round(translation.confidence * 100)}%`);
    const pools = (translation.explanation ?? []).map((sentence) => poolOf(sentence, to));
    this.#list.append(element('details', { name: 'why' }, summary, ...pools, confidence));

    const plain = withContext ? await this.#withoutContext({ sender, text }) : translation.text;
    if (plain !== translation.text) {
      result.replaceWith(
        line('With context', ...marked(translation.text, plain)),
        line('Without', ...marked(plain, translation.text)),
      );
    }
    this.#list.scrollTo(0, this.#list.scrollHeight);
  }

  async #withoutContext(message: Pick<Explained, 'sender' | 'text'>): Promise<string> {
    const { Conversation } = (await import(new URL('sotto/sotto.js', import.meta.url).href)) as typeof Sotto;
    const conversation = await (this.#library ??= Conversation.create({ languages: LANGUAGES }));
    conversation.product = this.#product ?? undefined;
    return (await conversation.translate(message, { context: false })).text;
  }
}
