import { loadChat } from './page-chat.js';
import { attachThemedShadow } from './theme.js';

/** `<sotto-desk>`: the page's conversation, as the agent sees it. */
export class DeskElement extends HTMLElement {
  readonly #root = attachThemedShadow(this);

  connectedCallback(): void {
    Promise.all([loadChat(), import('./view.js')])
      .then(([chat, { View }]) => this.#root.replaceChildren(new View(chat, 'agent')))
      .catch(reportError);
  }
}
