import { toTransportError } from '../../transports/failures.js';
import type {
  Incoming,
  OpeningHours,
  Transport,
  TransportError,
  TransportEvent,
  TransportHost,
} from '../../transports/transport.js';
import { complain } from '../complain.js';
import type { Transcript } from '../history/transcript.js';
import type { Message } from '../message.js';
import type { Settings } from '../settings.js';
import { chooseTransport } from './choose-transport.js';
import { contextOf, outgoingOf } from './outgoing.js';

/** How long after the last key the shopper still counts as typing, in milliseconds. */
const TYPING_PAUSE = 5_000;
/** A lost connection that is back within this many milliseconds is not worth a notice. */
const OUTAGE_GRACE = 3_000;

/** What is known of the other end. It is shown, and not stored. */
export interface Presence {
  photos?: Transport['photos'];
  typing?: boolean;
  resolved?: boolean;
  away?: boolean;
  hours?: OpeningHours | undefined;
  unreachable?: boolean;
}

export interface LinkOptions {
  settings: () => Settings;
  onChange: () => void;
  receive: (reply: Incoming) => Promise<void>;
  remove: (id: string) => Promise<void>;
  onPartial: (id: string, text: string) => void;
}

/** The widget's one use of a transport: it loads it on demand, is its host, and tells the owner what goes wrong. */
export class Link {
  presence: Presence = {};
  /** The message that this tab is sending, or sent last. */
  sending: Message | undefined;

  readonly #transcript: Transcript;
  readonly #options: LinkOptions;
  #current: { attributes: string; transport: Promise<Transport>; end: AbortController } | undefined;
  #typingTimer: number | undefined;
  #outageTimer: number | undefined;

  constructor(transcript: Transcript, options: LinkOptions) {
    this.#transcript = transcript;
    this.#options = options;
  }

  get started(): boolean {
    return this.#current !== undefined;
  }

  /** Does nothing if the element names no transport. */
  async connect(): Promise<void> {
    if (!this.#options.settings().transport) return;
    const { signal } = this.#open().end;
    const error = await this.#attempt((transport) => transport.connect());
    if (signal.aborted) return;
    if (error) this.#update({ unreachable: true });
    else this.#reached();
  }

  async send(message: Message): Promise<TransportError | undefined> {
    this.sending = message;
    const error = await this.#attempt(async (transport) => transport.send(await outgoingOf(message)));
    if (!error) this.#reached();
    return error;
  }

  /** Call it on every key. The transport hears only of changes. */
  typing(active: boolean): void {
    if (active !== (this.#typingTimer !== undefined)) this.#tell((transport) => transport.typing?.(active));
    clearTimeout(this.#typingTimer);
    this.#typingTimer = active ? window.setTimeout(() => this.typing(false), TYPING_PAUSE) : undefined;
  }

  seen(): void {
    this.#tell((transport) => transport.seen?.());
  }

  close(): void {
    this.#current?.end.abort();
    this.#tell((transport) => transport.close());
    this.#current = undefined;
    this.presence = {};
    this.#reached();
  }

  /** For calls that may be lost. A transport that did not load has been reported. */
  #tell(call: (transport: Transport) => void): void {
    this.#current?.transport.then(call, () => undefined).catch(reportError);
  }

  async #attempt(call: (transport: Transport) => Promise<void>): Promise<TransportError | undefined> {
    const { transport, end } = this.#open();
    try {
      await call(await transport);
      return undefined;
    } catch (thrown) {
      const error = toTransportError(thrown);
      if (!end.signal.aborted) complain(error.message);
      return error;
    }
  }

  #open() {
    const attributes = this.#options.settings().transport ?? {};
    const key = JSON.stringify(attributes);
    if (this.#current?.attributes === key) return this.#current;
    // A transport that did not load leaves nothing to close, and its notice stays up.
    if (this.#current?.attributes) this.close();
    const end = new AbortController();
    const transport = this.#load(attributes, end.signal);
    const current = (this.#current = { attributes: key, transport, end });
    // The next call loads it anew: its script may have been out of reach, or not yet defined.
    transport.catch(() => (current.attributes = ''));
    return current;
  }

  async #load(attributes: Record<string, string>, ended: AbortSignal): Promise<Transport> {
    const { service, create } = chooseTransport(attributes);
    const transport = await create(this.#host(service, ended));
    if (!ended.aborted) this.#update({ photos: transport.photos });
    return transport;
  }

  #host(service: string, ended: AbortSignal): TransportHost {
    // Two services may use the same keys and ids.
    const scoped = (name: string) => `${service} ${name}`;
    // A transport that is still busy when the history is cleared must not write to the new one.
    const whileOpen = async (action: () => Promise<void>) => (ended.aborted ? undefined : action());
    return {
      state: {
        get: (key) => this.#transcript.read((history) => history.recall(scoped(key))),
        set: (key, value) => whileOpen(() => this.#transcript.read((history) => history.note(scoped(key), value))),
      },
      context: () => contextOf(this.sending ?? { languages: this.#options.settings().languages, product: undefined }),
      receive: (reply) => whileOpen(() => this.#options.receive({ ...reply, id: scoped(reply.id) })),
      remove: (id) => whileOpen(() => this.#options.remove(scoped(id))),
      notify: (event) => {
        if (!ended.aborted) this.#notice(event.type === 'partial' ? { ...event, id: scoped(event.id) } : event);
      },
    };
  }

  #notice(event: TransportEvent): void {
    switch (event.type) {
      case 'partial':
        return this.#options.onPartial(event.id, event.text);
      case 'typing':
        return this.#update({ typing: event.active });
      case 'resolved':
        return this.#update({ resolved: event.resolved });
      case 'availability':
        return this.#update({ away: !event.available, hours: event.hours });
      case 'connection':
        if (!event.error) return this.#reached();
        complain(event.error.message);
        this.#outageTimer ??= window.setTimeout(() => this.#update({ unreachable: true }), OUTAGE_GRACE);
    }
  }

  #reached(): void {
    clearTimeout(this.#outageTimer);
    this.#outageTimer = undefined;
    this.#update({ unreachable: false });
  }

  #update(changes: Presence): void {
    this.presence = { ...this.presence, ...changes };
    this.#options.onChange();
  }
}
