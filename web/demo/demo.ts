// What makes the shop a demo: the agent's view beside every page, and sentences to try.
import suggestions from './suggestions.json';

function element(tag: string, attributes: Record<string, string>, ...children: (Node | string)[]): HTMLElement {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function suggest(title: string, lang: string, texts: string[], say: (text: string) => Promise<void>): HTMLElement {
  const buttons = texts.map((text) => {
    const button = element('button', { lang }, text);
    button.addEventListener('click', () => void say(text));
    return button;
  });
  const group = { class: 'suggestions', role: 'group', 'aria-label': title };
  return element('div', group, element('p', {}, title), element('div', {}, ...buttons));
}

await customElements.whenDefined('sotto-chat');
const chat = document.querySelector('sotto-chat');
if (!chat) throw new Error('The page has no <sotto-chat>');

document.querySelector('.ask')?.addEventListener('click', () => void chat.open());

document.body.append(
  element(
    'aside',
    { lang: 'en', 'aria-label': 'Sotto demo' },
    element('p', {}, element('b', {}, 'Sotto demo.'), ' Write German in the shop’s chat, and answer here in English.'),
    element('div', { class: 'desk' }, element('sotto-chat', { mode: 'agent' })),
    suggest('Try as the shopper', 'de', suggestions.customer, async (text) => {
      await chat.send(text);
      await chat.open();
    }),
    suggest('Try as the agent', 'en', suggestions.agent, (text) => chat.receive({ text })),
  ),
);
