import { xml } from '@xmpp/client';
import { requireAddress, requireSetting } from '../check-settings.js';
import { Lifetime } from '../lifetime.js';
import { Link, withLine, type Line } from '../link.js';
import { randomSecret } from '../secret.js';
import type { XmppSettings } from '../settings.js';
import { coalesce, repeatUntilAborted } from '../timing.js';
import { TransportError, type Outgoing, type Transport, type TransportHost } from '../transport.js';
import { checkRegistration, register, storedAccount } from './account.js';
import { Agent, CHAT_STATES, type ChatState } from './agent.js';
import { archiveEverything } from './archive.js';
import { readReplies } from './reader.js';
import { Session, type Element, type Server } from './session.js';
import { Writer } from './writer.js';

/** Copies for the account's other connections, XEP-0280. */
const CARBONS = 'urn:xmpp:carbons:2';

/** How often to look whether the agent is there, in milliseconds. That also finds a dead connection. */
const PROBE_INTERVAL = 30_000;

/**
 * A chat between an account of the shopper's own and the agent's. The server's archive is the one record of it:
 * replies are read from there, and a message counts as sent when it is there.
 */
export function createXmpp(settings: XmppSettings, host: TransportHost): Transport {
  return new Xmpp(settings, host);
}

class Xmpp implements Transport {
  readonly #server: Server;
  readonly #agent: Agent;
  readonly #lifetime: Lifetime;
  readonly #writer: Writer;
  readonly #link: Link<Session>;
  /** The latest one, which may have ended. */
  #session: Session | undefined;
  #chatState: ChatState = 'active';

  constructor(settings: XmppSettings, host: TransportHost) {
    const url = requireAddress('xmpp-url', settings['xmpp-url'], 'ws');
    if (url.protocol === 'ws:' && !['localhost', '127.0.0.1', '[::1]'].includes(url.hostname)) {
      throw new TransportError('wrong-setting', 'xmpp-url must begin with wss://, as it carries passwords.');
    }
    const domain = requireSetting('xmpp-domain', settings['xmpp-domain'], /^[^\s@/]+$/, 'like guests.shop.example');
    const agent = requireSetting('xmpp-agent', settings['xmpp-agent'], /^[^\s@/]+@[^\s@/]+$/, 'like help@shop.example');
    this.#server = { url: url.href, domain };
    this.#agent = new Agent(agent);
    this.#lifetime = new Lifetime(host);
    this.#writer = new Writer(this.#server, this.#agent, this.#lifetime);
    this.#link = new Link(this.#lifetime, (line) => this.#open(line));
  }

  async connect(): Promise<void> {
    await this.#link.up();
  }

  async send(message: Outgoing): Promise<void> {
    if (message.photos?.length) throw new TransportError('refused', 'Photos cannot be sent over XMPP.');
    this.#chatState = 'active';
    await this.#writer.send((await this.#link.up()) ?? (await this.#begin()), message);
  }

  typing(active: boolean): void {
    this.#chatState = active ? 'composing' : 'active';
    this.#session?.send(this.#agent.chat(this.#chatState)).catch(() => undefined);
  }

  close(): void {
    this.#lifetime.close();
  }

  async #begin(): Promise<Session> {
    await withLine(this.#lifetime, async (line) => {
      const session = new Session(this.#server, randomSecret(), line);
      await session.open();
      await register(session, this.#lifetime.host.state);
    });
    const session = await this.#link.renew();
    if (session) return session;
    throw new TransportError('wrong-setting', 'The domain in xmpp-domain made an account, and refused its login.');
  }

  async #open(line: Line): Promise<Session | null> {
    const { host } = this.#lifetime;
    const account = await storedAccount(host.state);
    const session = new Session(this.#server, randomSecret().slice(0, 12), line);
    await session.open();
    if (!account) await checkRegistration(session);
    if (!account || !(await session.logIn(account))) return null;

    const read = coalesce(() => readReplies(session, this.#agent, host));
    session.onMessage((stanza) => {
      if (this.#notice(stanza)) read().catch(line.fail);
    });
    // An agent's app answers to the tab that wrote last. The copies wake the others, in case that one is asleep.
    await Promise.all([
      session.attempt('set', xml('enable', { xmlns: CARBONS })),
      archiveEverything(session),
      session.send(xml('presence')),
      this.#probe(session),
      read(),
    ]);
    repeatUntilAborted(line.signal, PROBE_INTERVAL, () => void this.#probe(session).catch(line.fail));
    this.#session = session;
    return session;
  }

  /** Shows what a live stanza says of the agent, and returns whether the archive may have a new reply. */
  #notice(stanza: Element): boolean {
    const copy = stanza.getChild('received', CARBONS)?.getChild('forwarded')?.getChild('message');
    // A true copy comes from our own account. Whatever another account sends has a resource in its address.
    const message = copy && !String(stanza.attrs.from).includes('/') ? copy : stanza;
    if (!this.#agent.wrote(message)) return false;
    const hasBody = message.getChild('body') !== undefined;
    if (hasBody || message.getChildByAttr('xmlns', CHAT_STATES)) {
      this.#lifetime.showTyping(!hasBody && message.getChild('composing', CHAT_STATES) !== undefined);
    }
    this.#lifetime.host.notify({ type: 'availability', available: true });
    return hasBody;
  }

  /**
   * Presence would need the agent to accept each shopper as a contact. But a stanza that is not worth archiving comes
   * back as an error if no app is there to take it.
   */
  async #probe(session: Session): Promise<void> {
    const available = await session.deliver(this.#agent.chat(this.#chatState));
    this.#lifetime.host.notify({ type: 'availability', available });
  }
}
