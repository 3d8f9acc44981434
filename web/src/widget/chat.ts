import { requireString, requireWithinLimit } from '../arguments.js';
import type { Sender } from '../history.js';
import { randomSecret } from '../transports/secret.js';
import type { Incoming } from '../transports/transport.js';
import { Link } from './delivery/link.js';
import type { Announce } from './events.js';
import { allowBookmarks, conversationBookmark, expiryBookmark } from './history/bookmarks.js';
import { isDue, postponeExpiry } from './history/expiry.js';
import { exportHistory, type ExportedHistory } from './history/export.js';
import { Conversations } from './translation/conversations.js';
import { Handover } from './translation/handover.js';
import { Interpreter, type Source } from './translation/interpreter.js';
import { LiveReplies } from './translation/live-replies.js';
import {
  detailOf,
  MAX_LENGTH,
  type Content,
  type Draft,
  type Message,
  type Prepared,
  type Rendering,
} from './message.js';
import { Outbox } from './delivery/outbox.js';
import { enterInJournal, journalled, strikeFromJournal } from './history/journal.js';
import { Transcript, type News } from './history/transcript.js';
import { UnsentText } from './history/unsent-text.js';
import { PageNews } from './page-news.js';
import { ProductWatch } from './page/product-watch.js';
import type { PageProduct } from './page/product.js';
import type { Settings } from './settings.js';
import { ShopperLanguage } from './translation/shopper-language.js';
import { TranslationQueue } from './translation/translation-queue.js';

/** How long other tabs leave a message to the tab that wrote it, where a streamed reply is awaited, in milliseconds. */
const HEAD_START = 1_000;
/** The replies among this many last messages are translated anew when the shopper's language changes. */
const RECENT = 10;

export interface ChatOptions {
  /** Names the history. Tabs with the same name share one conversation. */
  name: string;
  settings: () => Settings;
  /** Fires an event in the page. */
  announce: Announce;
}

/**
 * One conversation, with no elements in it. It fires `change`. Each step takes its work from the stored history:
 *
 *     add → Transcript → TranslationQueue → Handover → Outbox → Link → transport
 *                 ↑___________________ replies __________________|
 */
export class Chat extends EventTarget {
  readonly transcript: Transcript;
  readonly language: ShopperLanguage;
  readonly conversations: Conversations;
  readonly interpreter: Interpreter;
  readonly link: Link;
  readonly outbox: Outbox;
  readonly live: LiveReplies;
  readonly unsent = { customer: new UnsentText('customer'), agent: new UnsentText('agent') };
  readonly #options: ChatOptions;
  readonly #handover: Handover;
  readonly #translations: TranslationQueue;
  readonly #page: ProductWatch;
  readonly #news: PageNews;
  #loaded = false;
  #prepared = false;

  private constructor(options: ChatOptions) {
    super();
    this.#options = options;
    const { name, announce } = options;
    const { settings, changed: onChange } = this;
    const { historyDays, languages } = options.settings();
    const ready = () => this.conversations.ready;
    allowBookmarks(() => historyDays > 0);
    this.#news = new PageNews(announce, languages.customer);
    this.#page = new ProductWatch(() => options.settings().product, onChange);
    this.transcript = new Transcript(name, historyDays > 0, { onChange, onWriteElsewhere: (news) => this.#hear(news) });
    this.language = new ShopperLanguage(this.transcript, options.settings);
    this.conversations = new Conversations(settings, onChange);
    this.interpreter = new Interpreter(this.conversations, this.transcript, settings, announce);
    this.live = new LiveReplies(this.transcript, this.interpreter, ready, onChange);
    this.#handover = new Handover(this.transcript, (message) => {
      announce('sotto-message', detailOf(message));
      if (settings().transport) this.outbox.flush();
    });
    this.#translations = new TranslationQueue(this.transcript, this.#handover, {
      identify: (message) => this.language.learnFrom(message),
      translate: (message) => this.#translate(message),
      ready,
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
    addEventListener('online', () => {
      if (this.conversations.stateOf().phase === 'failed') void this.translateAgain(this.transcript.messages);
      void this.#resume();
    });
  }

  static async load(options: ChatOptions): Promise<Chat> {
    const chat = new Chat(options);
    await chat.transcript.refresh();
    await chat.#recover();
    await chat.#resume();
    chat.#loaded = true;
    return chat;
  }

  /** The element's settings, with the language that the shopper turned out to have. */
  readonly settings = (): Settings => {
    const settings = this.#options.settings();
    return { ...settings, languages: { ...settings.languages, customer: this.language.current } };
  };

  /** A help page has no product, but the conversation is still about the last one. */
  get product(): PageProduct | undefined {
    return this.#page.current ?? this.transcript.messages.at(-1)?.product;
  }

  /** Tells the views, and the page of what concerns it. */
  readonly changed = (): void => {
    this.live.prune();
    this.dispatchEvent(new Event('change'));
    const language = this.language.current;
    const before = this.#news.tell({ language, product: this.product, unread: this.transcript.unread });
    if (language === before.language) return;
    if (this.#prepared) this.conversations.prepare();
    if (this.#loaded) void this.#translations.redo(this.transcript.messages.slice(-RECENT), language);
  };

  /** Starts loading the model and the transport, so that they may be ready by the first message. */
  prepare(): void {
    this.conversations.prepare();
    if (!this.#prepared || !this.language.offers[0]) void this.language.prepare().then(this.changed);
    this.#prepared = true;
    void this.link.connect();
  }

  /** Resolves once the message is stored. A second message with the same id is ignored. */
  add(sender: Sender, content: Content, id?: string): Promise<void> {
    return this.#accept(this.#ownDraft(sender, content, id));
  }

  /** As `add`, for a person, who takes a message for sent once it has left the composer, and may leave the page at once. */
  submit(sender: Sender, content: Content, prepared?: Prepared): Promise<void> {
    const draft = this.#ownDraft(sender, content);
    if (prepared) {
      const { text, warnings, confidence, corrected } = prepared;
      Object.assign(draft, { translation: text, warnings, confidence, corrected });
    }
    enterInJournal(draft);
    return this.#accept(draft).then(() => strikeFromJournal(draft));
  }

  /** What `sender` has in the composer, as if it were sent now. */
  unsentOf(sender: Sender): Source {
    return { sender, text: this.unsent[sender].text, languages: this.settings().languages, product: this.product };
  }

  async chooseLanguage(language: string): Promise<void> {
    await this.language.choose(language);
    postponeExpiry(this.transcript, this.settings());
  }

  /** Tries the model again, and the untranslated ones among `messages`. */
  async translateAgain(messages: readonly Draft[]): Promise<void> {
    this.prepare();
    await this.#translations.retry(messages);
  }

  /** The shopper has the replies before their eyes. */
  markRead(): void {
    if (this.transcript.unread === 0) return;
    void this.transcript.markRead();
    this.link.seen();
  }

  async export(): Promise<ExportedHistory> {
    return exportHistory(await this.transcript.everything());
  }

  /** Deletes the history and the transport's tokens, so the next message begins a new conversation. */
  async clear(): Promise<void> {
    conversationBookmark.set(null);
    await this.#restart(() => this.transcript.clear());
    if (this.transcript.messages.length === 0) expiryBookmark.set(null);
  }

  #draft(sender: Sender, content: Content, id: string): Draft {
    this.#page.read();
    return {
      ...content,
      text: requireString(content.text, 'text'),
      id: requireString(id, 'id'),
      sender,
      time: Date.now(),
      languages: this.settings().languages,
      product: this.product,
      status: 'pending',
      translation: null,
      warnings: [],
    };
  }

  /** A message that is written on this device. */
  #ownDraft(sender: Sender, content: Content, id = randomSecret()): Draft {
    const draft = this.#draft(sender, content, id);
    if (sender === 'agent') return draft;
    // The shopper can shorten a message. A reply that is refused would be lost.
    requireWithinLimit(draft.text, MAX_LENGTH);
    return { ...draft, release: 'held', ...(this.settings().transport && { delivery: 'queued' }) };
  }

  async #accept(draft: Draft): Promise<void> {
    if (draft.delivery) conversationBookmark.set('begun');
    // The model works while the message is stored.
    if (draft.translation === null) this.interpreter.anticipate(draft);
    await this.#store(draft);
    this.#translations.run();
    if (draft.delivery && !this.link.started) void this.link.connect();
  }

  async #store(draft: Draft): Promise<void> {
    if (await this.transcript.add(draft)) postponeExpiry(this.transcript, this.settings());
  }

  /** Finishes what the end of the last page in this tab cut short. */
  async #recover(): Promise<void> {
    this.#handover.catchUp();
    for (const draft of journalled()) {
      if (!draft.photos) await this.#accept(draft);
      // Its photos are gone, so its words go back into the composer.
      else if (!this.transcript.messages.some(({ id }) => id === draft.id))
        this.unsent[draft.sender].text ||= draft.text;
      strikeFromJournal(draft);
    }
  }

  async #translate(message: Message): Promise<Rendering> {
    const { translation, warnings, confidence } = message;
    if (translation !== null) return { text: translation, warnings, confidence };
    return this.live.finish(message) ?? this.interpreter.translate(message);
  }

  async #receive({ id, time, text, name, attachments }: Incoming): Promise<void> {
    const content = { text, ...(name && { name }), ...(attachments && { attachments }) };
    const draft = { ...this.#draft('agent', content, id), time };
    await this.#store(draft);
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
    if (await isDue(this.transcript, this.settings())) await this.clear().catch(reportError);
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
    for (const unsent of Object.values(this.unsent)) unsent.text = '';
    this.live.clear();
    this.link.close();
    await forget().finally(() => started && void this.link.connect());
  }
}
