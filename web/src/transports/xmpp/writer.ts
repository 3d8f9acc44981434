import { xml } from '@xmpp/client';
import { agentText, describeContext } from '../agent-text.js';
import type { Lifetime } from '../lifetime.js';
import { withLine } from '../link.js';
import { randomSecret } from '../secret.js';
import { sendOnce } from '../send-once.js';
import { TransportError, type Outgoing } from '../transport.js';
import { storedAccount } from './account.js';
import type { Agent } from './agent.js';
import { readArchive } from './archive.js';
import { readCursor } from './reader.js';
import { Session, type Element, type Server } from './session.js';

/** Prosody ends a connection over a stanza of more than 256 KiB. */
const MAX_BYTES = 250_000;

/** An attempt is known by its stanza's id, somewhere after an entry of the archive. `resource` names the connection it took. */
interface Trace {
  id: string;
  after?: string;
  resource: string;
}

class Bounce extends TransportError {
  constructor() {
    super('wrong-setting', 'A message came back. Check that xmpp-agent is an account with an archive, at xmpp-url.');
  }
}

/** Sends the shopper's messages, each once. */
export class Writer {
  readonly #server: Server;
  readonly #agent: Agent;
  readonly #lifetime: Lifetime;
  /** The last entry that a look-up saw, so that the next one need not read everything since the last reply. */
  #archiveEnd: string | undefined;

  constructor(server: Server, agent: Agent, lifetime: Lifetime) {
    this.#server = server;
    this.#agent = agent;
    this.#lifetime = lifetime;
  }

  async send(session: Session, message: Outgoing): Promise<void> {
    const { host } = this.#lifetime;
    // The agent is told the language and the product with the first message, and again when they change.
    const context = host.context();
    const about = Object.values(describeContext(context)).join(' · ');
    const told = (await host.state.get('told')) === about;
    const body = xml('body', {}, agentText(message, context) + (told ? '' : `\n\nℹ ${about}`));
    if (new Blob([body.toString()]).size > MAX_BYTES) {
      throw new TransportError('refused', `A message over XMPP can have at most ${MAX_BYTES} bytes.`);
    }

    await sendOnce<Trace>(host.state, message.id, {
      prepare: async () => ({
        id: randomSecret(),
        after: this.#archiveEnd ?? (await readCursor(host.state)),
        resource: session.resource,
      }),
      post: (trace) => this.#post(session, trace, body),
      provesAbsent: (error) => error instanceof Bounce,
      find: (trace) => this.#find(session, trace),
    });
    if (!told) await host.state.set('told', about);
  }

  async #post(session: Session, trace: Trace, body: Element): Promise<void> {
    if (!(await session.deliver(this.#agent.chat('active', body).attr('id', trace.id)))) throw new Bounce();
    if (!(await this.#isArchived(session, trace))) {
      throw new TransportError('unreachable', 'The server at xmpp-url did not archive a message.');
    }
  }

  async #find(session: Session, trace: Trace): Promise<boolean> {
    if (!(await this.#isArchived(session, trace))) {
      if (trace.resource === session.resource) return false;
      await this.#endConnection(trace.resource);
      if (!(await this.#isArchived(session, trace))) return false;
    }
    // Our archive also holds messages that bounced. If an empty one that asks to be stored bounces, so did that.
    return session.deliver(this.#agent.chat('active', xml('store', { xmlns: 'urn:xmpp:hints' })));
  }

  /** A message may still be on its way over an old connection. A login under that one's name makes the server end it. */
  async #endConnection(resource: string): Promise<void> {
    await withLine(this.#lifetime, async (line) => {
      const account = await storedAccount(this.#lifetime.host.state);
      const successor = new Session(this.#server, resource, line);
      await successor.open();
      if (account) await successor.logIn(account);
    });
  }

  async #isArchived(session: Session, { id, after }: Trace): Promise<boolean> {
    const entries = await readArchive(session, after);
    this.#archiveEnd = entries.at(-1)?.id ?? after;
    return entries.some(({ message }) => message.attrs.id === id);
  }
}
