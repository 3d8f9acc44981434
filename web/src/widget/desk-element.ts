import { ChatElement } from './chat-element.js';
import { attachThemedShadow } from './theme.js';

/** `<sotto-desk for="ID">`: the conversation of the `<sotto-chat>` with that id, as the agent sees it. */
export class DeskElement extends HTMLElement {
  readonly #root = attachThemedShadow(this);

  connectedCallback(): void {
    this.#show().catch(reportError);
  }

  async #show(): Promise<void> {
    const { View } = await import('./view.js');
    const id = this.getAttribute('for') ?? '';
    const widget = document.getElementById(id);
    if (!(widget instanceof ChatElement)) throw new TypeError(`<sotto-desk for="${id}"> names no <sotto-chat>`);
    this.#root.replaceChildren(new View(await widget.loadChat(), 'agent'));
  }
}
