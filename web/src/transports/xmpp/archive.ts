import { xml } from '@xmpp/client';
import { randomSecret } from '../secret.js';
import { TransportError } from '../transport.js';
import { wasDeclined, type Element, type Session } from './session.js';

/** Message archive management, XEP-0313, and its paging, XEP-0059. */
const ARCHIVE = 'urn:xmpp:mam:2';
const PAGING = 'http://jabber.org/protocol/rsm';
const PAGE_SIZE = 50;

export interface Entry {
  /** Given by the archive, so it is unique whatever the sender's app does. */
  id: string;
  /** Milliseconds since 1970. */
  time: number;
  message: Element;
}

/** Everything in the shopper's archive after the entry `after`, oldest first. If that has expired, everything. */
export async function readArchive(session: Session, after: string | undefined): Promise<Entry[]> {
  const queryid = randomSecret();
  const entries: Entry[] = [];
  const stop = session.onMessage((stanza) => {
    // Nobody else knows the query's id, so nobody else can forge a result.
    const result = stanza.getChild('result', ARCHIVE);
    const forwarded = result?.attrs.queryid === queryid ? result.getChild('forwarded') : undefined;
    const message = forwarded?.getChild('message');
    const time = Date.parse(String(forwarded?.getChild('delay')?.attrs.stamp));
    if (message) entries.push({ id: String(result?.attrs.id), time: time || Date.now(), message });
  });
  try {
    for (;;) {
      const count = entries.length;
      const last = entries.at(-1)?.id ?? after;
      const page = xml('set', { xmlns: PAGING }, xml('max', {}, String(PAGE_SIZE)));
      if (last) page.append(xml('after', {}, last));
      const answer = await session.request('set', xml('query', { xmlns: ARCHIVE, queryid }, page));
      const complete = ['true', '1'].includes(String(answer.getChild('fin', ARCHIVE)?.attrs.complete));
      if (complete || entries.length === count) return entries;
    }
  } catch (error) {
    if (wasDeclined(error, 'item-not-found') && after) return await readArchive(session, undefined);
    if (!wasDeclined(error, 'service-unavailable', 'feature-not-implemented')) throw error;
    throw new TransportError('wrong-setting', 'The domain in xmpp-domain must keep a message archive (XEP-0313).');
  } finally {
    stop();
  }
}

/** Some servers archive nothing, or only the messages of contacts, until the account asks for all (XEP-0441). */
export async function archiveEverything(session: Session): Promise<void> {
  const preferences = xml('prefs', { xmlns: ARCHIVE, default: 'always' }, xml('always'), xml('never'));
  await session.attempt('set', preferences);
}
