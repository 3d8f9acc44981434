import * as v from 'valibot';
import { hasStatus, HttpError, overNetwork, parseJson, statusError } from '../http.js';
import { Watchdog } from '../timing.js';
import { TransportError } from '../transport.js';
import { mayStream, requestBody } from './request-body.js';
import { Contact, Conversation, Inbox, Message } from './shapes.js';

const PAGE_SIZE = 20;
/** Pages are cut by time but asked for by id. Where the two orders disagree, only an overlap misses nothing. */
const PAGE_OVERLAP = 3;
/** Milliseconds that a request may take, and the slowest upload that is waited for, in bytes a millisecond. */
const PATIENCE = 30_000;
const SLOWEST_UPLOAD = 10;
/** Chatwoot takes only so many messages a minute in one conversation. */
const FLOOD_PAUSE = 10_000;

/** Where messages go. `contact` is Chatwoot's `source_id`, and whoever has it can read the conversation. */
export interface Thread {
  contact: string;
  conversation: number;
}

interface CallOptions {
  /** Milliseconds. */
  patience?: number;
  /** Whether the body goes as a stream. */
  streamed?: boolean;
}

/** Chatwoot's Client API, for one inbox. */
export class Api {
  readonly #base: string;
  readonly #signal: AbortSignal;
  /** Whether messages go as streams, for which see request-body.ts. Undefined until it has been tried. */
  #streams: boolean | undefined;

  /** `root` ends in a slash. */
  constructor(root: URL, inbox: string, signal: AbortSignal) {
    this.#base = `${root.href}public/api/v1/inboxes/${inbox}`;
    this.#signal = signal;
    if (!mayStream(root)) this.#streams = false;
  }

  async inbox(): Promise<Inbox> {
    const inbox = await unlessGone(this.#call('GET', '', Inbox));
    if (!inbox) {
      throw new TransportError(
        'wrong-setting',
        'The server at chatwoot-url has no such inbox. Check chatwoot-url, and that chatwoot-inbox is the ' +
          'identifier of an inbox of type API.',
      );
    }
    if (inbox.identity_validation_enabled) {
      throw new TransportError(
        'wrong-setting',
        'The inbox in chatwoot-inbox enforces identity validation, which needs a secret that a page cannot keep. ' +
          'Turn it off.',
      );
    }
    return inbox;
  }

  /** The token for the socket, which can change. Undefined if the contact has not been made, or was deleted. */
  async token(contact: string): Promise<string | undefined> {
    return (await unlessGone(this.#call('GET', `/contacts/${contact}`, Contact)))?.pubsub_token;
  }

  /** Does nothing if the contact is there, so it can be repeated. */
  async createContact(contact: string, options?: CallOptions): Promise<void> {
    await this.#call('POST', '/contacts', Contact, { source_id: contact }, options);
  }

  /** Finds out whether streams get through, with a request that changes nothing and has no secret in its address. */
  async tryStreams(contact: string): Promise<void> {
    if (this.#streams !== undefined) return;
    try {
      await this.createContact(contact, { streamed: true });
      this.#streams = true;
    } catch {
      // If this fails too, the stream was not the cause.
      await this.createContact(contact);
      this.#streams = false;
    }
  }

  async setEmail(contact: string, email: string): Promise<void> {
    await this.#call('PATCH', `/contacts/${contact}`, v.unknown(), { email });
  }

  /** Oldest first. */
  async conversations(contact: string): Promise<Conversation[]> {
    const found = await this.#call('GET', `/contacts/${contact}/conversations`, v.array(Conversation));
    return found.sort((a, b) => a.id - b.id);
  }

  createConversation(contact: string, attributes: Record<string, string>): Promise<Conversation> {
    return this.#call('POST', `/contacts/${contact}/conversations`, Conversation, { custom_attributes: attributes });
  }

  /** The messages above id `after` and some before them, oldest first. With no `after`, the latest page. */
  async messages(thread: Thread, after = Infinity): Promise<Message[]> {
    const found = new Map<number, Message>();
    for (let query = ''; ;) {
      const page = await this.#call('GET', `${pathOf(thread)}/messages${query}`, v.array(Message));
      for (const message of page) found.set(message.id, message);
      const before = page.sort(byId)[PAGE_OVERLAP]?.id;
      if (page.length < PAGE_SIZE || before === undefined || before <= after) return [...found.values()].sort(byId);
      query = `?before=${before}`;
    }
  }

  async post(thread: Thread, id: string, content: string, photos: readonly File[]): Promise<void> {
    const fields = { content, echo_id: id };
    const form = new FormData();
    for (const [name, value] of Object.entries(fields)) form.append(name, value);
    for (const photo of photos) form.append('attachments[]', photo, photo.name);
    const patience = PATIENCE + photos.reduce((sum, { size }) => sum + size, 0) / SLOWEST_UPLOAD;
    // A form turns every line end into CRLF, so it is used only where it must be.
    const body = photos.length > 0 ? form : fields;
    const streamed = this.#streams;
    try {
      await this.#call('POST', `${pathOf(thread)}/messages`, Message, body, { patience, streamed });
    } catch (error) {
      // The shopper may have moved to a network that lets no stream through.
      if (streamed) this.#streams = undefined;
      throw error;
    }
  }

  async signal(thread: Thread, action: 'toggle_typing' | 'update_last_seen', fields: object = {}): Promise<void> {
    await this.#call('POST', `${pathOf(thread)}/${action}`, v.unknown(), fields);
  }

  async #call<T>(
    method: string,
    path: string,
    shape: v.GenericSchema<unknown, T>,
    body?: object,
    { patience = PATIENCE, streamed = false }: CallOptions = {},
  ): Promise<T> {
    const watchdog = new Watchdog(this.#signal, 'chatwoot-url', patience);
    const { signal } = watchdog;
    const content = body && requestBody(body, streamed);
    const request = fetch(this.#base + path, {
      method,
      ...content,
      headers: { accept: 'application/json', ...content?.headers },
      credentials: 'omit',
      cache: 'no-store',
      signal,
    }).then(async (response) => ({ response, text: await response.text() }));
    const { response, text } = await overNetwork('chatwoot-url', signal, request).finally(() => watchdog.stop());

    if (response.status === 422 && text.includes('Too many messages')) {
      throw new HttpError(422, 'unreachable', 'The conversation at chatwoot-url has too many messages.', FLOOD_PAUSE);
    }
    if (!response.ok) throw statusError(response, 'chatwoot-url', body !== undefined);
    const answer = v.safeParse(shape, parseJson(text));
    if (answer.success) return answer.output;
    throw new TransportError('wrong-setting', "The answer is not Chatwoot's. Check chatwoot-url.");
  }
}

/** Undefined in place of a 404. */
export async function unlessGone<T>(request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (hasStatus(error, 404)) return undefined;
    throw error;
  }
}

export function byId(a: Message, b: Message): number {
  return a.id - b.id;
}

function pathOf({ contact, conversation }: Thread): string {
  return `/contacts/${contact}/conversations/${conversation}`;
}
