export const BUBBLE =
  'M7 4h10a4 4 0 0 1 4 4v5a4 4 0 0 1-4 4h-5l-5 4v-4a4 4 0 0 1-4-4V8a4 4 0 0 1 4-4zM8 8.8h8M8 12.2h5';

/** An outline on a 24 by 24 grid. It is built without Lit, because the launcher needs it before Lit has loaded. */
export function drawIcon(outline: string, size: number): SVGElement {
  const namespace = 'http://www.w3.org/2000/svg';
  const svg = document.createElementNS(namespace, 'svg');
  const attributes = { viewBox: '0 0 24 24', width: size, height: size, 'aria-hidden': true };
  for (const [key, value] of Object.entries(attributes)) svg.setAttribute(key, String(value));
  svg.appendChild(document.createElementNS(namespace, 'path')).setAttribute('d', outline);
  return svg;
}
