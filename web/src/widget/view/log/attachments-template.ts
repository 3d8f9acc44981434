import { AsyncDirective, directive } from 'lit-html/async-directive.js';
import { html, nothing } from 'lit-html';
import type { Attachment } from '../../../transports/transport.js';
import type { Content } from '../../message.js';

/** An address for a file, for as long as the element is in the page. Key the element, for the file is read only once. */
class ObjectUrl extends AsyncDirective {
  #file: File | undefined;
  #url = '';

  render(file: File): string {
    this.#file = file;
    return (this.#url ||= URL.createObjectURL(file));
  }

  protected override disconnected(): void {
    URL.revokeObjectURL(this.#url);
    this.#url = '';
  }

  protected override reconnected(): void {
    if (this.#file) this.setValue(this.render(this.#file));
  }
}

const objectUrl = directive(ObjectUrl);

export function photoTemplate(photo: File) {
  return html`<img src=${objectUrl(photo)} alt=${photo.name} />`;
}

export function attachmentsTemplate({ photos = [], attachments = [] }: Content) {
  if (photos.length + attachments.length === 0) return nothing;
  return html`<div part="attachments">${photos.map(photoTemplate)}${attachments.map(attachmentTemplate)}</div>`;
}

function attachmentTemplate({ kind, url, name }: Attachment) {
  // A shop's own transport may pass on whatever it was given.
  if (!/^https?:\/\//i.test(url)) return html`<bdi class="file">${name}</bdi>`;
  const content =
    kind === 'image'
      ? html`<img referrerpolicy="no-referrer" src=${url} alt=${name} />`
      : html`<bdi class="file">${name}</bdi>`;
  return html`<a href=${url} target="_blank" rel="noreferrer">${content}</a>`;
}
