import { maskFromRecorders } from '../view/masking.js';

/** An element of the shadow root that holds views. */
export function createPlace<Tag extends 'dialog' | 'div'>(root: ShadowRoot, tag: Tag, part: string) {
  const element = maskFromRecorders(document.createElement(tag));
  element.part.add(part);
  return root.appendChild(element);
}
