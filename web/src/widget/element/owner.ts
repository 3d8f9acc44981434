// A page has one conversation. It takes its settings from one element, and fires its events there.

let owner: HTMLElement | undefined;

export function setOwner(element: HTMLElement): void {
  owner = element;
}

export function getOwner(): HTMLElement | undefined {
  return owner;
}
