/** Outlines on a 24 by 24 grid. */
const ICONS = {
  bubble: 'M7 4h10a4 4 0 0 1 4 4v5a4 4 0 0 1-4 4h-5l-5 4v-4a4 4 0 0 1-4-4V8a4 4 0 0 1 4-4zM8 8.8h8M8 12.2h5',
  chevron: 'M6 10l6 6 6-6',
  cross: 'M6 6l12 12M18 6L6 18',
  arrow: 'M12 19V5M6 11l6-6 6 6',
  bin: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5',
  photo: 'M6 4h12a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2zM4 16l5-5 8 9M14 16l2-2 4 4M15 8.5h.5',
  lock: 'M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3',
};

/** Built without Lit, because the launcher needs it before Lit has loaded. */
export function icon(name: keyof typeof ICONS, size = 20): SVGElement {
  const namespace = 'http://www.w3.org/2000/svg';
  const svg = document.createElementNS(namespace, 'svg');
  const attributes = { viewBox: '0 0 24 24', width: size, height: size, 'aria-hidden': true };
  for (const [key, value] of Object.entries(attributes)) svg.setAttribute(key, String(value));
  svg.appendChild(document.createElementNS(namespace, 'path')).setAttribute('d', ICONS[name]);
  return svg;
}
