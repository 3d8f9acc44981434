import { importServed, type PageEngine } from './page-engine.js';

export interface WidgetSettings {
  from: string;
  to: string;
  writer: 'customer' | 'agent';
  /** With 0, the text is entered and sent in one task. */
  pauseMs: number;
}

interface Chat extends HTMLElement {
  shadowRoot: ShadowRoot;
  open(): Promise<void>;
  receive(reply: { text: string }): Promise<void>;
}

/** Resolves after the first frame that `find` finds something in. */
async function whenPainted<Found>(find: () => Found | null | undefined): Promise<Found> {
  for (;;) {
    await new Promise(requestAnimationFrame);
    const found = find();
    if (!found) continue;
    // A frame's callbacks run before it is painted, and a task after it.
    await new Promise((resolve) => setTimeout(resolve));
    return found;
  }
}

export async function open({ from, to, writer, pauseMs }: WidgetSettings): Promise<PageEngine> {
  await importServed('/sotto/sotto.js');
  const chat = document.createElement('sotto-chat') as unknown as Chat;
  chat.setAttribute('models', '/model/');
  chat.setAttribute('customer-language', writer === 'customer' ? from : to);
  chat.setAttribute('shop-language', writer === 'customer' ? to : from);
  document.body.append(chat);
  await chat.open();
  const input = await whenPainted(() => chat.shadowRoot.querySelector<HTMLTextAreaElement>('[part~=input]'));
  const lastMessage = () => [...chat.shadowRoot.querySelectorAll('[part~=message]')].at(-1);
  const enter = (text: string) => {
    if (input.value === text) return;
    input.value = text;
    input.dispatchEvent(new Event('input', { bubbles: true }));
  };

  return {
    async prepare(text) {
      if (pauseMs === 0) return;
      enter(text);
      await new Promise((resolve) => setTimeout(resolve, pauseMs));
    },
    async translate(text) {
      const before = lastMessage();
      if (writer === 'agent') await chat.receive({ text });
      else {
        enter(text);
        input.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true }));
      }
      const message = await whenPainted(() => {
        const last = lastMessage();
        return last !== before && last?.ariaBusy === 'false' ? last : undefined;
      });
      return message.querySelector('[part~=translation]')?.textContent ?? text;
    },
  };
}
