/**
 * How the widget reaches a help desk, a chat account or a bot. docs/transports.md shows how to write a transport.
 *
 * Every tab makes its own transport, and all of them share one `State`. Two rules, one for each side, make every
 * message arrive once and in order:
 *
 * - The widget runs one `send` at a time across all tabs, oldest message first, and repeats it until it resolves.
 *   The transport never lets a repeated `send` reach the agent twice.
 * - The transport hands over replies oldest first, and repeats any of which it is not sure that they were stored.
 *   The widget ignores an id that it has.
 */
export interface Transport {
  /** What `Outgoing.photos` may hold. Absent if the service takes none. */
  readonly photos?: { readonly types: readonly string[]; readonly maxBytes: number; readonly maxCount: number };

  /**
   * Checks the settings, reports `availability`, and hands over the replies that came meanwhile. From then on the
   * transport stays connected by itself, also if this call rejects. It creates nothing on the service: the first
   * `send` does.
   *
   * Call it again when another tab has sent a message, or when the page is shown or back online. That costs nothing
   * while the connection is up.
   */
  connect(): Promise<void>;

  /**
   * Resolves once the service has stored the message, or with a bot once the whole reply has been handed over.
   * It connects if need be, and makes one attempt. After a rejection or a reload the message may have arrived or not,
   * so send the same one again, from any tab.
   */
  send(message: Outgoing): Promise<void>;

  /** Tells the agent that the shopper began or stopped typing. Call it on changes only. It may be lost. */
  typing?(active: boolean): void;

  /** Tells the agent that the shopper has seen the replies so far. It may be lost. */
  seen?(): void;

  /** Ends all connections and timers. The host hears nothing more and its state is left alone, so it can be cleared. */
  close(): void;
}

/** The widget's side. */
export interface TransportHost {
  readonly state: State;

  /** Read whenever a message is sent. */
  context(): Context;

  /** Stores a reply, unless its id is known. The transport waits for this, and repeats the reply if it rejects. */
  receive(message: Incoming): Promise<void>;

  /** The agent took a reply back. The id may be unknown, or deleted already. Awaited like `receive`. */
  remove(id: string): Promise<void>;

  /** News that is shown and need not be stored. It may repeat. */
  notify(event: TransportEvent): void;
}

/**
 * Small JSON values that outlast the page and are the same in every tab: tokens, and how far the replies were read.
 * They are credentials, so they belong in no log or export. Clearing them starts a new conversation.
 */
export interface State {
  /** What any tab set last, or undefined. */
  get(key: string): Promise<unknown>;
  set(key: string, value: unknown): Promise<void>;
}

export interface Context {
  /** BCP 47 tags. */
  languages: { customer: string; agent: string };
  /** What the conversation is about. It comes from the page, so it is untrusted text. */
  product?: { name: string; url?: string };
}

/** A shopper's message. It has text, photos or an address, or several of them. */
export interface Outgoing {
  /** Made by the widget, and the same in every attempt. */
  id: string;
  /** Exactly what the shopper wrote. */
  text: string;
  /** In the shop's language. Null if there is none, or none is needed. */
  translation: string | null;
  /** True if a translation was needed and is missing. The agent then sees the original with a mark. */
  untranslated: boolean;
  /** Why the translation may be wrong, as a line in the shop's language. A person sees it above the translation. */
  warning?: string;
  photos?: readonly File[];
  /** Where the shopper wants the answer, if nobody is there now. */
  email?: string;
}

/** A reply, in the shop's language. Every string in it is untrusted text. */
export interface Incoming {
  /** The same in every tab and on every visit. */
  id: string;
  /** Plain text. It is empty if the reply has only attachments. */
  text: string;
  /** Milliseconds since 1970, for display. The order is that of the calls to `receive`. */
  time: number;
  /** The agent's name, if the service gives one. */
  name?: string;
  attachments?: readonly Attachment[];
}

export interface Attachment {
  /** Only an `image` may be loaded without a click: it lies on a host that the owner named. */
  kind: 'image' | 'file';
  /** Always http or https. Whoever has it can read the file, so it belongs in no log or export. */
  url: string;
  name: string;
}

export type TransportEvent =
  /**
   * A reply as far as it has been written. Each `text` extends the last, and `receive` follows with the same id.
   * If the `send` that it answers rejects, drop it: the next attempt begins again with an empty text.
   */
  | { type: 'partial'; id: string; text: string }
  /** The transport itself ends a `typing` that the service never ends. */
  | { type: 'typing'; active: boolean }
  /** The agent closed the conversation, or it is open again. The shopper can write in either case. */
  | { type: 'resolved'; resolved: boolean }
  /** Whether somebody is there to answer. Until the first of these, assume so. */
  | { type: 'availability'; available: boolean; hours?: OpeningHours }
  /** The connection for replies is up (null), or is down and being tried again. */
  | { type: 'connection'; error: TransportError | null };

export interface OpeningHours {
  /** An IANA name, such as Europe/Berlin. */
  timeZone: string;
  /** The open days only. Day 0 is Sunday, and the times are minutes after midnight, up to 1440. */
  days: readonly { day: number; from: number; to: number }[];
}

/**
 * What `connect` and `send` reject with. The message is for the owner's console, names the setting to check, and holds
 * no token.
 */
export class TransportError extends Error {
  override readonly name = 'TransportError';

  constructor(
    /**
     * - `wrong-setting`: nothing will work until the owner mends it.
     * - `refused`: the service will never take this message, such as a photo that is too large. Later ones may pass.
     * - `unreachable`: try again. To a browser a mistyped host looks the same as a lost network, so log this one too.
     */
    readonly code: 'wrong-setting' | 'refused' | 'unreachable',
    message: string,
    /** Milliseconds to wait before the next attempt, if the service said so. */
    readonly retryAfter?: number,
  ) {
    super(message);
  }
}
