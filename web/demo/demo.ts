// What makes the shop a demo: the agent's view beside every page, sentences to try, and a look at the reranker.
import suggestions from './suggestions.json';
import { button, element } from './why/element.js';
import { Inspector } from './why/inspector.js';

/** Between the lines of the scripted conversation, in milliseconds. */
const PAUSE = 900;

await customElements.whenDefined('sotto-chat');
const found = document.querySelector('sotto-chat');
if (!found) throw new Error('The page has no <sotto-chat>');
const chat = found;
const inspector = new Inspector(chat);

function suggest(title: string, lang: string, texts: string[], say: (text: string) => Promise<void>): HTMLElement {
  const buttons = texts.map((text) => button(text, { lang }, () => say(text)));
  return element(
    'div',
    { role: 'group', 'aria-label': title },
    element('p', {}, title),
    element('div', { class: 'choices' }, ...buttons),
  );
}

function contextSwitch(): HTMLElement {
  const input = element('input', { type: 'checkbox', role: 'switch', checked: '', autocomplete: 'off' });
  input.addEventListener('change', () => chat.setAttribute('context', input.checked ? 'on' : 'off'));
  return element('label', {}, input, 'Context');
}

function qualityChoice(): HTMLElement {
  const options = ['fast', 'balanced', 'best'].map((quality) => new Option(quality, quality, quality === 'balanced'));
  const select = element('select', { autocomplete: 'off' }, ...options);
  select.value = 'balanced';
  select.addEventListener('change', () => chat.setAttribute('quality', select.value));
  return element('label', {}, 'Quality', select);
}

const player = button('Play a conversation', { class: 'play' }, async () => {
  if (player.ariaDisabled) return;
  player.ariaDisabled = 'true';
  try {
    await chat.clear();
    inspector.clear();
    inspector.show(true);
    // On a phone the shopper's chat would cover the rest.
    if (matchMedia('(min-width: 900px)').matches) await chat.open();
    for (const [index, text] of suggestions.conversation.entries()) {
      if (index > 0) await new Promise((resolve) => setTimeout(resolve, PAUSE));
      await (index % 2 ? chat.receive({ text }) : chat.send(text));
    }
  } finally {
    player.ariaDisabled = null;
  }
});

document.querySelector('.ask')?.addEventListener('click', () => void chat.open());

document.body.append(
  element(
    'aside',
    { lang: 'en', 'aria-label': 'Sotto demo' },
    element(
      'p',
      {},
      element('b', {}, 'Sotto demo.'),
      ' Write German in the shop’s chat, and answer here in English. ',
      element('a', { href: 'benchmark.html' }, 'Time your GPU'),
    ),
    element('div', { class: 'choices' }, player, inspector.toggle, contextSwitch(), qualityChoice()),
    element('div', { class: 'desk' }, element('sotto-chat', { mode: 'agent' })),
    element(
      'details',
      {},
      element('summary', {}, 'Sentences to try'),
      suggest('Try as the shopper', 'de', suggestions.customer, async (text) => {
        await chat.send(text);
        await chat.open();
      }),
      suggest('Try as the agent', 'en', suggestions.agent, (text) => chat.receive({ text })),
    ),
  ),
  inspector.element,
);
