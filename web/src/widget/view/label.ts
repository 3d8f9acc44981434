/** Sets only what differs, since a browser restyles all that is inside an element whose `lang` is set, even to the same. */
export function label(element: HTMLElement, attributes: Record<string, string>): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
}
