import type { Candidate, Explanation } from '../../src/explanation.js';
import { element } from './element.js';

/** `best` weighs about a hundred. */
const SHOWN = 8;

const number = (value = 0) => (value === 0 ? '·' : value.toFixed(2).replace('-', '−'));

function rows({ text, origin, round, score, chosen, features }: Candidate, columns: string[], lang: string) {
  const heading = element(
    'th',
    { scope: 'rowgroup', colspan: String(columns.length + 1) },
    element('span', { lang }, text),
    element('small', {}, chosen ? `${origin}, chosen` : `${origin}, ${round}`),
  );
  const values = [score, ...columns.map((name) => features[name])].map((value) => element('td', {}, number(value)));
  return element('tbody', { class: chosen ? 'chosen' : '' }, element('tr', {}, heading), element('tr', {}, ...values));
}

/** One sentence's candidates, with their features and the reason for the choice. `lang` is the candidates' language. */
export function poolOf({ source, reason, candidates }: Explanation, lang: string): HTMLElement {
  const names = [...new Set(candidates.flatMap(({ features }) => Object.keys(features)))];
  const columns = names.filter((name) => candidates.some(({ features }) => features[name]));
  const zero = names.filter((name) => !columns.includes(name));
  const head = element('tr', {}, ...['score', ...columns].map((name) => element('th', { scope: 'col' }, name)));
  const table = element('table', {}, element('thead', {}, head));
  const show = (some: Candidate[]) => table.append(...some.map((candidate) => rows(candidate, columns, lang)));
  show(candidates.slice(0, SHOWN));
  const more = element('button', {}, `Show all ${candidates.length}`);
  more.addEventListener('click', () => {
    show(candidates.slice(SHOWN));
    more.remove();
    scroller.focus();
  });
  const scroller = element(
    'div',
    { class: 'pool', tabindex: '0', role: 'group', 'aria-label': `Candidates for ${source}` },
    table,
  );
  return element(
    'div',
    {},
    element('p', {}, element('q', {}, source), ' ', reason),
    candidates[0] ? scroller : '',
    candidates.length > SHOWN ? more : '',
    zero[0] ? element('small', {}, `Zero for all: ${zero.join(', ')}`) : '',
  );
}
