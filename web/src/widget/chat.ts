import { requireString, requireWithinLimit } from '../arguments.js';
import type { Sender } from '../history.js';
import { randomSecret } from '../transports/secret.js';
import type { Incoming } from '../transports/transport.js';
import { conversationBookmark } from './bookmarks.js';
import { Interpreter } from './interpreter.js';
import { Link } from './link.js';
import { LiveReplies } from './live-replies.js';
import { detailOf, MAX_LENGTH, type Content, type Draft, type MessageDetail } from './message.js';
import { Outbox } from './outbox.js';
import { readProduct } from './page-product.js';
import type { Settings } from './settings.js';
import { Transcript, type News } from './transcript.js';
import { TranslationQueue } from './translation-queue.js';

/** How long other tabs leave a message to the tab that wrote it, where a streamed reply is awaited, in milliseconds. */
const HEAD_START = 1_000;

export interface ChatOptions {
  /** Names the history. Tabs with the same name share one conversation. */
  name: string;
  settings: () => Settings;
  /** Tells the page of a customer's message: once when it goes out, and again if its translation comes later. */
  announce: (type: 'sotto-message' | 'sotto-translation', detail: MessageDetail) => void;
}

/**
 * One conversation, with no elements in it. It fires `change`. Each step takes its work from the stored history:
 *
 *     add → Transcript → TranslationQueue → Outbox → Link → transport
 *                 ↑______________ replies ____________|
 */
export class Chat extends EventTarget {
  readonly settings: () => Settings;
  readonly transcript: Transcript;
  readonly interpreter: Interpreter;
  readonly link: Link;
  readonly outbox: Outbox;
  readonly live: LiveReplies;
  readonly #translations: TranslationQueue;

  private constructor({ name, settings, announce }: ChatOptions) {
    super();
    const onChange = () => this.dispatchEvent(new Event('change'));
    this.settings = settings;
    this.interpreter = new Interpreter(settings, () => this.transcript.messages, onChange);
    this.transcript = new Transcript(name, { onChange, onWriteElsewhere: (news) => this.#hear(news) });
    this.live = new LiveReplies(this.transcript, this.interpreter, onChange);
    this.#translations = new TranslationQueue(this.transcript, {
      translate: (message) => this.live.finish(message) ?? this.interpreter.translate(message),
      ready: () => this.interpreter.state.phase === 'ready',
      onRelease: (message) => {
        announce('sotto-message', detailOf(message));
        if (settings().transport) this.outbox.flush();
      },
      onLateTranslation: (message) => announce('sotto-translation', detailOf(message)),
    });
    this.link = new Link(this.transcript, {
      settings,
      onChange,
      receive: (reply) => this.#receive(reply),
      remove: (id) => this.#remove(id),
      onPartial: (id, text) => this.live.extend(this.#draft('agent', { text }, id)),
    });
    this.outbox = new Outbox(name, this.transcript, async (message) => {
      const error = await this.link.send(message);
      if (error) this.live.dropUnfinished();
      return error;
    });
    document.addEventListener('visibilitychange', () => {
      if (!document.hidden) void this.#resume();
    });
    addEventListener('online', () => void this.#resume());
  }

  static async load(options: ChatOptions): Promise<Chat> {
    const chat = new Chat(options);
    await chat.#resume();
    return chat;
  }

  /** Starts loading the model and the transport, so that they may be ready by the first message. */
  prepare(): void {
    this.interpreter.prepare();
    void this.link.connect();
  }

  /** Resolves once the message is stored. A second message with the same id is ignored. */
  async add(sender: Sender, content: Content, id = randomSecret()): Promise<void> {
    const draft = this.#draft(sender, content, id);
    if (sender === 'customer') {
      // The shopper can shorten a message. A reply that is refused would be lost.
      requireWithinLimit(draft.text, MAX_LENGTH);
      draft.release = 'held';
      if (this.settings().transport) {
        draft.delivery = 'queued';
        conversationBookmark.set('begun');
      }
    }
    await this.transcript.add(draft);
    this.#translations.run();
    if (draft.delivery && !this.link.started) void this.link.connect();
  }

  /** Tries the model again, and the untranslated ones among `messages`. */
  async translateAgain(messages: readonly Draft[]): Promise<void> {
    this.interpreter.prepare();
    await this.#translations.retry(messages);
  }

  /** The shopper has the replies before their eyes. */
  markRead(): void {
    if (this.transcript.unread === 0) return;
    void this.transcript.markRead();
    this.link.seen();
  }

  /** Deletes the history and the transport's tokens, so the next message begins a new conversation. */
  async clear(): Promise<void> {
    conversationBookmark.set(null);
    await this.#restart(() => this.transcript.clear());
  }

  #draft(sender: Sender, content: Content, id: string): Draft {
    return {
      ...content,
      text: requireString(content.text, 'text'),
      id: requireString(id, 'id'),
      sender,
      time: Date.now(),
      languages: this.settings().languages,
      // A help page has no product, but the conversation is still about the last one.
      product: readProduct() ?? this.transcript.messages.at(-1)?.product,
      status: 'pending',
      translation: null,
      warnings: [],
    };
  }

  async #receive({ id, time, text, name, attachments }: Incoming): Promise<void> {
    const content = { text, ...(name && { name }), ...(attachments && { attachments }) };
    const draft = { ...this.#draft('agent', content, id), time };
    await this.transcript.add(draft);
    // A tab in the background loads no model until it is shown.
    if (!document.hidden) this.#translations.run();
  }

  async #remove(id: string): Promise<void> {
    await this.transcript.revise(id, ({ deleted }) => !deleted, {
      deleted: true,
      text: '',
      attachments: [],
      status: 'translated',
      translation: '',
      warnings: [],
    });
  }

  /** Takes up what an earlier page, another tab or a lost network left unfinished. */
  async #resume(): Promise<void> {
    await this.transcript.refresh();
    this.#translations.run();
    if (!this.settings().transport) return;
    if (this.link.started || conversationBookmark.get()) void this.link.connect();
    void this.outbox.retry();
  }

  #hear({ type }: News): void {
    if (type === 'cleared') return void this.#restart();
    if (!document.hidden) this.#translations.run();
    if (!this.settings().transport) return;
    // The first message may have made the account that this tab needs in order to listen.
    if (type === 'sent') void this.link.connect();
    this.outbox.flushAt(Date.now() + HEAD_START);
  }

  async #restart(forget = () => Promise.resolve()): Promise<void> {
    const { started } = this.link;
    this.live.clear();
    this.link.close();
    await forget().finally(() => started && void this.link.connect());
  }
}
