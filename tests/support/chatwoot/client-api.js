import { messageView, Rejection } from './desk.js';

const ROUTE =
  /^\/public\/api\/v1\/inboxes\/([^/]+)(\/contacts(?:\/([^/]+)(\/conversations(?:\/([^/]+)(?:\/(\w+))?)?)?)?)?$/;

function found(record) {
  if (!record) throw new Rejection(404, { status: 404, error: 'Not Found' });
  return record;
}

const contactView = ({ source_id, pubsub_token, id, name, email }) => ({ source_id, pubsub_token, id, name, email });

/**
 * The controllers in app/controllers/public/api/v1/inboxes. It returns the body of the answer, or undefined for an
 * empty one, or throws a `Rejection`.
 */
export function answerClientApi({ desk, inbox, knownEmails }, { method, path, params }) {
  const [, identifier, contacts, sourceId, conversations, displayId, action] = found(ROUTE.exec(path));
  found(identifier === inbox.identifier);
  if (!contacts) return found(method === 'GET') && inbox;

  if (!conversations && inbox.identity_validation_enabled) {
    throw new Rejection(401, { error: 'HMAC failed: Invalid Identifier Hash Provided' });
  }
  if (!sourceId) return found(method === 'POST') && contactView(desk.findOrCreateContact(params.source_id));
  const contact = found(desk.contacts.find(({ source_id }) => source_id === sourceId));
  if (!conversations) {
    if (method === 'GET') return contactView(contact);
    found(method === 'PATCH' || method === 'PUT');
    if (params.email) desk.identify(contact, params.email, knownEmails);
    // Not every version gives the token here.
    return { ...contactView(contact), pubsub_token: undefined };
  }

  const own = desk.conversations.filter((conversation) => conversation.contact === contact);
  if (!displayId) {
    if (method === 'GET') return own.map((conversation) => desk.conversationView(conversation));
    return (
      found(method === 'POST') && desk.conversationView(desk.createConversation(contact, params.custom_attributes))
    );
  }
  const conversation = found(own.find(({ id }) => String(id) === displayId));
  const actions = {
    'GET messages': () => desk.page(conversation, params.before),
    'POST messages': () => {
      const fields = { type: 'incoming', content: params.content, files: params.attachments, echoId: params.echo_id };
      return messageView(desk.createMessage(conversation, fields));
    },
    'POST toggle_typing': () => {
      conversation.typing = { on: true, off: false }[params.typing_status] ?? conversation.typing;
    },
    'POST update_last_seen': () => {
      conversation.contact_last_seen_at = Math.floor(Date.now() / 1000);
      const unread = desk.messagesOf(conversation).filter(({ type, status }) => type === 'outgoing' && !status);
      for (const message of unread) desk.updateMessage(message, { status: 'read' });
    },
  };
  return found(actions[`${method} ${action}`])();
}

/** Rails merges the query with a JSON or multipart body. */
export async function readParams(url, headers, body) {
  const params = Object.fromEntries(url.searchParams);
  const type = headers['content-type'] ?? '';
  if (type.startsWith('application/json')) return { ...params, ...JSON.parse(body) };
  if (!type.startsWith('multipart/form-data')) return params;
  const form = await new Response(body, { headers: { 'content-type': type } }).formData();
  const read = async (file) => ({ name: file.name, type: file.type, bytes: Buffer.from(await file.arrayBuffer()) });
  const attachments = await Promise.all(form.getAll('attachments[]').map(read));
  return { ...params, ...Object.fromEntries(form), attachments };
}
