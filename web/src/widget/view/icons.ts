import { guard } from 'lit-html/directives/guard.js';
import { html, nothing } from 'lit-html';
import { BUBBLE, drawIcon } from './draw-icon.js';

const ICONS = {
  bubble: BUBBLE,
  cross: 'M6 6l12 12M18 6L6 18',
  arrow: 'M12 19V5M6 11l6-6 6 6',
  dots: 'M5 11.2a.8.8 0 1 0 .1 0zM12 11.2a.8.8 0 1 0 .1 0zM19 11.2a.8.8 0 1 0 .1 0z',
  photo: 'M6 4h12a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2zM4 16l5-5 8 9M14 16l2-2 4 4M15 8.5h.5',
  lock: 'M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3',
  tag: 'M4 4h8l9 9-8 8-9-9zM8.5 8.5h.1',
  globe: 'M12 3a9 9 0 0 0 0 18 9 9 0 0 0 0-18zM3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18',
  caret: 'M6 9l6 6 6-6',
  thereAndBack: 'M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4',
};

/** It is drawn once, since a click is lost if the icon under the pointer is replaced in the middle of it. */
export function icon(name: keyof typeof ICONS, size = 20) {
  return guard([name], () => drawIcon(ICONS[name], size));
}

/** `expanded` is for a button that shows and hides something. */
export function iconButton(
  part: string,
  name: keyof typeof ICONS,
  label: string,
  action: () => unknown,
  expanded?: boolean,
) {
  return html`<button
    class="round"
    part=${part}
    aria-label=${label}
    title=${label}
    aria-expanded=${expanded ?? nothing}
    @click=${action}
  >
    ${icon(name)}
  </button>`;
}
