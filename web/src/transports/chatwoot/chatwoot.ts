import { requireAddress, requireSetting } from '../check-settings.js';
import { Lifetime } from '../lifetime.js';
import { Link, type Line } from '../link.js';
import type { ChatwootSettings } from '../settings.js';
import { repeatUntilAborted } from '../timing.js';
import { TransportError, type OpeningHours, type Outgoing, type Transport, type TransportHost } from '../transport.js';
import { Api, type Thread } from './api.js';
import { subscribe } from './cable.js';
import { isOpen, openingHours } from './opening-hours.js';
import { Reader } from './reader.js';
import { FROM_VISITOR, type Broadcast } from './shapes.js';
import { Writer } from './writer.js';

/** How often the opening hours are compared with the clock, and the list is read in case an event was lost. */
const CHECK_INTERVAL = 60_000;

/** An inbox of type API, through Chatwoot's Client API and its socket. */
export function createChatwoot(settings: ChatwootSettings, host: TransportHost): Transport {
  return new Chatwoot(settings, host);
}

class Chatwoot implements Transport {
  /** The types that Chatwoot shows as pictures, and its default limits. */
  readonly photos = { types: ['image/jpeg', 'image/png', 'image/webp', 'image/gif'], maxBytes: 40e6, maxCount: 15 };
  readonly #root: URL;
  readonly #lifetime: Lifetime;
  readonly #api: Api;
  readonly #reader: Reader;
  readonly #writer: Writer;
  readonly #link: Link<Line>;
  #hours: OpeningHours | undefined;
  /** Chatwoot tells this only to a contact, so before the first message the hours alone decide. */
  #agentOnline = true;

  constructor(settings: ChatwootSettings, host: TransportHost) {
    const url = requireAddress('chatwoot-url', settings['chatwoot-url'], 'http');
    const inbox = requireSetting('chatwoot-inbox', settings['chatwoot-inbox'], /^[\w-]+$/, "an API inbox's identifier");
    const seconds = requireSetting(
      'chatwoot-timeout',
      settings['chatwoot-timeout'] ?? '15',
      /^\d+(\.\d+)?$/,
      'seconds',
    );
    this.#root = new URL(url.origin + url.pathname.replace(/\/?$/, '/'));
    this.#lifetime = new Lifetime(host);
    this.#api = new Api(this.#root, inbox, this.#lifetime.signal);
    this.#reader = new Reader(this.#api, this.#root, this.#lifetime);
    this.#writer = new Writer(this.#api, this.#lifetime, {
      serverTimeout: Number(seconds) * 1000,
      knownThread: () => this.#reader.thread,
    });
    this.#link = new Link(this.#lifetime, (line) => this.#open(line));
    repeatUntilAborted(this.#lifetime.signal, CHECK_INTERVAL, () => {
      if (this.#hours) this.#reportAvailability();
    });
  }

  async connect(): Promise<void> {
    await this.#link.up();
  }

  /** It needs no socket, so the shopper is heard even where a proxy or a policy blocks that. */
  async send(message: Outgoing): Promise<void> {
    const { types, maxBytes, maxCount } = this.photos;
    const photos = message.photos ?? [];
    if (photos.length > maxCount || photos.some(({ type, size }) => !types.includes(type) || size > maxBytes)) {
      const limits = `${maxCount} photos of ${maxBytes / 1e6} MB each, as ${types.join(', ')}`;
      throw new TransportError('refused', `A message can have at most ${limits}.`);
    }
    const known = this.#reader.thread;
    const posted = await this.#writer.send(message);
    // An address can merge the contact into another, with another token.
    const changed = !known || message.email || (posted && posted.conversation !== known.conversation);
    void (changed ? this.#link.renew() : this.#link.up()).catch(() => undefined);
  }

  typing(active: boolean): void {
    this.#tell((thread) => this.#api.signal(thread, 'toggle_typing', { typing_status: active ? 'on' : 'off' }));
  }

  seen(): void {
    this.#tell((thread) => this.#api.signal(thread, 'update_last_seen'));
  }

  close(): void {
    this.#lifetime.close();
  }

  #tell(request: (thread: Thread) => Promise<void>): void {
    const { thread } = this.#reader;
    if (thread) void request(thread).catch(() => undefined);
  }

  async #open(line: Line): Promise<Line | null> {
    this.#hours = openingHours(await this.#api.inbox());
    this.#reportAvailability();
    const contact = (await this.#lifetime.host.state.get('contact')) as string | undefined;
    const token = contact && (await this.#api.token(contact));
    if (!token) return null;

    try {
      line.signal.throwIfAborted();
      await subscribe(this.#root, token, line, (event) => void this.#onEvent(contact, event).catch(line.fail));
    } finally {
      // Without a socket, the attempts to get one at least fetch the replies.
      await this.#reader.readAll(contact);
    }
    repeatUntilAborted(line.signal, CHECK_INTERVAL, () => void this.#reader.read(contact).catch(line.fail));
    return line;
  }

  async #onEvent(contact: string, { event, data }: Broadcast): Promise<void> {
    switch (event) {
      case 'message.created':
        if (data.message_type === FROM_VISITOR) return;
        this.#lifetime.showTyping(false);
        return this.#reader.read(contact, data.conversation_id);
      case 'message.updated':
        // Most updates only mark a message as delivered or read.
        return data.content_attributes?.deleted ? this.#reader.readAll(contact) : undefined;
      case 'conversation.created':
      case 'conversation.status_changed':
        return this.#reader.readAll(contact);
      case 'conversation.typing_on':
      case 'conversation.typing_off':
        if (data.user?.type !== 'contact') this.#lifetime.showTyping(event.endsWith('_on') && !data.is_private);
        return;
      case 'presence.update':
        this.#agentOnline = Object.values(data.users ?? {}).includes('online');
        this.#reportAvailability();
        return;
      case 'contact.merged':
        await this.#link.renew();
    }
  }

  #reportAvailability(): void {
    const hours = this.#hours;
    const available = this.#agentOnline && (!hours || isOpen(hours, new Date()));
    this.#lifetime.host.notify({ type: 'availability', available, ...(hours && { hours }) });
  }
}
