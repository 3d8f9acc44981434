import type { Lifetime } from '../lifetime.js';
import { coalesce, sleep } from '../timing.js';
import { byId, unlessGone, type Api, type Thread } from './api.js';
import { isReply, toIncoming } from './reply.js';
import type { Conversation, Message } from './shapes.js';

/** A message is listed before its files are in storage. Chatwoot's own channels wait this long. Milliseconds. */
const UPLOAD_TIME = 2_000;

/**
 * Hands the agents' messages to the host. They are always read from the list: the socket's events come from a job
 * queue, in any order or not at all, so they only say when to look.
 */
export class Reader {
  readonly #api: Api;
  readonly #root: URL;
  readonly #lifetime: Lifetime;
  /** What the host has been given by this page, of the messages that the list may show again. */
  readonly #handed = new Map<number, 'message' | 'deletion'>();
  #contact = '';
  /** An agent can begin another conversation with the same shopper. The `uuid` of each by its id, oldest first. */
  #conversations = new Map<number, string | undefined>();
  /** Whether the next reading begins with the list of conversations. */
  #stale = true;

  readonly #read = coalesce(() => this.#readNew());

  constructor(api: Api, root: URL, lifetime: Lifetime) {
    this.#api = api;
    this.#root = root;
    this.#lifetime = lifetime;
  }

  /** The newest conversation, as far as is known. */
  get thread(): Thread | undefined {
    const conversation = [...this.#conversations.keys()].at(-1);
    return conversation === undefined ? undefined : { contact: this.#contact, conversation };
  }

  /** Looks at everything: which conversations there are, their status, and deletions however old. */
  readAll(contact: string): Promise<void> {
    this.#stale = true;
    return this.read(contact);
  }

  /** Looks for new messages. */
  read(contact: string, conversation?: number): Promise<void> {
    this.#contact = contact;
    if (conversation !== undefined && !this.#conversations.has(conversation)) this.#stale = true;
    return this.#read();
  }

  async #readNew(): Promise<void> {
    const { host } = this.#lifetime;
    const contact = this.#contact;
    const all = this.#stale ? await this.#survey(contact) : undefined;
    const cursor = ((await host.state.get('read')) ?? 0) as number;
    const messages: Message[] = [];
    for (const conversation of this.#conversations.keys()) {
      messages.push(...((await unlessGone(this.#api.messages({ contact, conversation }, cursor))) ?? []));
    }
    if (messages.some((message) => message.id > cursor && isReply(message) && message.attachments)) {
      await sleep(UPLOAD_TIME, this.#lifetime.signal);
    }
    // Those just under the cursor count too: a message can be committed later than one with a higher id.
    for (const message of messages.sort(byId)) await this.#hand(message);
    for (const [id, kind] of this.#handed)
      if (kind === 'message' && id < (messages[0]?.id ?? 0)) this.#handed.delete(id);
    const last = messages.at(-1);
    if (last && last.id > cursor) await host.state.set('read', last.id);

    const newest = all?.at(-1);
    if (newest) host.notify({ type: 'resolved', resolved: newest.status === 'resolved' });
  }

  async #survey(contact: string): Promise<Conversation[]> {
    this.#stale = false;
    const all = (await unlessGone(this.#api.conversations(contact))) ?? [];
    this.#conversations = new Map(all.map(({ id, uuid }) => [id, uuid]));
    // Old versions of Chatwoot put private notes in this list, so nothing but deletions is taken from it.
    for (const message of all.flatMap(({ messages }) => messages)) {
      if (message.content_attributes?.deleted) await this.#hand(message);
    }
    return all;
  }

  async #hand(message: Message): Promise<void> {
    if (!isReply(message)) return;
    const kind = message.content_attributes?.deleted ? 'deletion' : 'message';
    if (this.#handed.get(message.id) === kind) return;
    const reply = toIncoming(message, this.#root, this.#conversations.get(message.conversation_id));
    if (kind === 'deletion') await this.#lifetime.host.remove(reply.id);
    else if (reply.text || reply.attachments) await this.#lifetime.host.receive(reply);
    this.#handed.set(message.id, kind);
  }
}
