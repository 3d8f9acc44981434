import { toAttachment } from '../attachment.js';
import type { Incoming, State, TransportHost } from '../transport.js';
import type { Agent } from './agent.js';
import { readArchive, type Entry } from './archive.js';
import type { Session } from './session.js';

/** The last entry of the archive that has been dealt with. */
export async function readCursor(state: State): Promise<string | undefined> {
  return (await state.get('read')) as string | undefined;
}

/** Hands the host what the agent wrote after the cursor. */
export async function readReplies(session: Session, agent: Agent, host: TransportHost): Promise<void> {
  const entries = await readArchive(session, await readCursor(host.state));
  for (const entry of entries) {
    const reply = agent.wrote(entry.message) && toIncoming(entry);
    if (reply && (reply.text || reply.attachments)) await host.receive(reply);
  }
  if (entries.length > 0) await host.state.set('read', entries.at(-1)?.id);
}

function toIncoming({ id, time, message }: Entry): Incoming {
  const text = message.getChildText('body') ?? '';
  // An app sends a file as its address, both in the body and out of band (XEP-0066).
  const address = message.getChild('x', 'jabber:x:oob')?.getChildText('url');
  const attachment = toAttachment(address);
  const reply = { id: `xmpp-${id}`, time, text };
  return attachment ? { ...reply, text: text === address ? '' : text, attachments: [attachment] } : reply;
}
