import type { Sender } from '../../history.js';
import type { Chat } from '../chat.js';

/** What the parts of a view are given. They keep their own state, and the view renders them all as one template. */
export interface Surface {
  readonly chat: Chat;
  /** Who reads and writes in this view. */
  readonly side: Sender;
  /** Resolves once the view has been rendered anew. */
  update(): Promise<void>;
  find(selector: string): HTMLElement | null;
}
