import { agentText, describeContext } from '../agent-text.js';
import { hasStatus, HttpError } from '../http.js';
import type { Lifetime } from '../lifetime.js';
import { randomSecret } from '../secret.js';
import { sendOnce } from '../send-once.js';
import { sleep } from '../timing.js';
import { TransportError, type Outgoing } from '../transport.js';
import { unlessGone, type Api, type Thread } from './api.js';
import { escapeMarkdown } from './markdown.js';
import { FROM_VISITOR } from './shapes.js';

/** How often to look for a message that Chatwoot may still be storing. Milliseconds. */
const POLL_INTERVAL = 1_000;

/** Chatwoot keeps no id of ours. A message is known by its content and by the last id from before it was posted. */
interface Trace {
  thread: Thread;
  after: number;
  content: string;
}

export interface WriterOptions {
  /** The longest that Chatwoot works on a request, in milliseconds. */
  serverTimeout: number;
  /** The conversation that is being listened to. */
  knownThread: () => Thread | undefined;
}

/** Posts the shopper's messages, each once. */
export class Writer {
  readonly #api: Api;
  readonly #lifetime: Lifetime;
  readonly #options: WriterOptions;

  constructor(api: Api, lifetime: Lifetime, options: WriterOptions) {
    this.#api = api;
    this.#lifetime = lifetime;
    this.#options = options;
  }

  /** Returns the conversation, if the message was posted by this call. */
  async send(message: Outgoing): Promise<Thread | undefined> {
    let posted: Thread | undefined;
    await sendOnce<Trace>(this.#lifetime.host.state, message.id, {
      prepare: () => this.#prepare(message),
      post: async ({ thread, content }) => {
        await this.#api.post(thread, message.id, content, message.photos ?? []);
        posted = thread;
      },
      // The message may be there all the same: Chatwoot validates the conversation only after it has stored it.
      provesEnded: (error) => error instanceof HttpError && error.status < 500,
      find: (trace, doubtedSince) => this.#find(trace, doubtedSince + this.#options.serverTimeout),
    }).catch((error: unknown) => {
      if (!hasStatus(error, 404)) throw error;
      throw new TransportError('unreachable', 'The conversation at chatwoot-url was deleted just now.');
    });
    return posted;
  }

  /** Reads the list first. That also keeps a post from starting, and so from being in doubt, while the network is down. */
  async #prepare(message: Outgoing): Promise<Trace> {
    let thread = this.#options.knownThread();
    let latest = thread && (await unlessGone(this.#api.messages(thread)));
    if (!thread || !latest) {
      thread = await this.#openThread();
      latest = await this.#api.messages(thread);
    }
    if (message.email) {
      // If Chatwoot does not take the address, or fails on it, the agent still reads it in the message.
      await this.#api.setEmail(thread.contact, message.email).catch((error: unknown) => {
        if (!hasStatus(error, 422) && !hasStatus(error, 500)) throw error;
      });
    }
    await this.#api.tryStreams(thread.contact);
    const content = agentText(message, this.#lifetime.host.context(), escapeMarkdown);
    return { thread, after: latest.at(-1)?.id ?? 0, content };
  }

  /** Finds or makes the contact and its conversation. We choose the contact's id, so a lost answer leaves no orphan. */
  async #openThread(): Promise<Thread> {
    const { host } = this.#lifetime;
    await this.#api.inbox();
    const contact = ((await host.state.get('contact')) ?? randomSecret()) as string;
    await host.state.set('contact', contact);
    await this.#api.createContact(contact);
    const { id } =
      (await this.#api.conversations(contact)).at(-1) ??
      (await this.#api.createConversation(contact, describeContext(host.context())));
    return { contact, conversation: id };
  }

  /** Chatwoot goes on with a request whose connection is gone, so a message can turn up until `deadline`. */
  async #find({ thread, after, content }: Trace, deadline: number): Promise<boolean> {
    const squeeze = (text: string) => text.replace(/\s/g, '');
    for (;;) {
      const remaining = deadline - Date.now();
      const messages = await unlessGone(this.#api.messages(thread, after));
      const found = messages?.some(
        (message) =>
          message.id > after &&
          message.message_type === FROM_VISITOR &&
          (message.content_attributes?.deleted || squeeze(message.content) === squeeze(content)),
      );
      if (found) return true;
      if (!messages || remaining <= 0) return false;
      await sleep(Math.min(remaining, POLL_INTERVAL), this.#lifetime.signal);
    }
  }
}
