import { randomBytes, randomUUID } from 'node:crypto';

const MESSAGE_TYPES = { incoming: 0, outgoing: 1, activity: 2, template: 3 };
const IMAGE_TYPES = ['image/jpeg', 'image/png', 'image/gif', 'image/bmp', 'image/webp'];
const AGENT = { id: 1, name: 'Agent', available_name: 'Support', type: 'user', availability_status: 'online' };

export const secureToken = () => randomBytes(12).toString('hex');

/** What ActiveRecord raises, with the status and the body that Chatwoot makes of it. */
export class Rejection extends Error {
  constructor(status, body) {
    super(JSON.stringify(body));
    Object.assign(this, { status, body });
  }
}
const invalid = (message, attribute) => new Rejection(422, { message, attributes: [attribute] });

/** PostgreSQL's driver raises, and nothing rescues that. */
function refuseNul(text) {
  if (text?.includes('\0')) throw new Rejection(500, { status: 500, error: 'Internal Server Error' });
}

/**
 * Chatwoot's records and their callbacks, for one API inbox: app/models, app/finders/message_finder.rb,
 * app/listeners/action_cable_listener.rb, and the views in app/views/public/api/v1/models.
 */
export class Desk {
  /** Each stands for a ContactInbox together with its Contact. */
  contacts = [];
  conversations = [];
  messages = [];
  /** By the path of their address. */
  files = new Map();
  /** Milliseconds until a file can be fetched. Active Storage uploads it after its message is committed. */
  uploadTime = 0;
  /** Makes a conversation fail its validation, which reopening meets only after the message is committed. */
  invalidConversations = false;
  #lastId = 100;

  /** `broadcast(token, event, data)` is the job queue to the socket. */
  constructor({ url, broadcast, messagesPerMinute }) {
    Object.assign(this, { url, broadcast, messagesPerMinute });
  }

  /** Ids are shared with everything else in an installation, so they have gaps. */
  nextId() {
    return (this.#lastId += 3);
  }

  findOrCreateContact(sourceId = randomUUID()) {
    let contact = this.contacts.find(({ source_id }) => source_id === sourceId);
    if (!contact) {
      contact = {
        id: this.nextId(),
        source_id: sourceId,
        pubsub_token: secureToken(),
        name: 'wild-leaf-7',
        email: null,
      };
      this.contacts.push(contact);
    }
    return contact;
  }

  /** ContactIdentifyAction: an address that another contact has merges this one into it. */
  identify(contact, email, knownEmails) {
    refuseNul(email);
    if (!/^[^@\s]+@[^@\s]+$/.test(email)) throw invalid('Email Invalid email', 'email');
    contact.email = email.toLowerCase();
    if (knownEmails.includes(contact.email)) this.merge(contact);
  }

  /**
   * While tokens belonged to contacts, a merge gave a new one. Today they belong to the ContactInbox and stay. The
   * stand-in takes the harder case.
   */
  merge(contact) {
    const oldToken = contact.pubsub_token;
    Object.assign(contact, { id: this.nextId(), pubsub_token: secureToken() });
    this.broadcast(oldToken, 'contact.merged', { ...contactData(contact), pubsub_token: contact.pubsub_token });
  }

  createConversation(contact, custom_attributes = {}) {
    const id = (this.conversations.at(-1)?.id ?? 40) + 1;
    const conversation = {
      id,
      uuid: randomUUID(),
      contact,
      status: 'open',
      custom_attributes,
      contact_last_seen_at: 0,
      typing: false,
    };
    this.conversations.push(conversation);
    this.#announce(conversation, 'conversation.created', conversationData(conversation));
    return conversation;
  }

  setStatus(conversation, status) {
    if (conversation.status === status) return;
    if (this.invalidConversations) throw invalid('Custom attributes are invalid', 'custom_attributes');
    conversation.status = status;
    this.createMessage(conversation, { type: 'activity', content: `Conversation was marked ${status}` });
    this.#announce(conversation, 'conversation.status_changed', conversationData(conversation));
  }

  agentTyping(conversation, active, isPrivate) {
    const data = { conversation: conversationData(conversation), user: AGENT, is_private: isPrivate };
    this.#announce(conversation, `conversation.typing_${active ? 'on' : 'off'}`, data);
  }

  /** `files` are `{ name, type, bytes }`. `echoId` goes to the socket and is not stored, and no duplicate is noticed. */
  createMessage(conversation, { type, content = null, files = [], echoId, name, id = this.nextId(), ...fields }) {
    refuseNul(content);
    if (content && [...content].length > 150_000) {
      throw invalid('Content is too long (maximum is 150000 characters)', 'content');
    }
    const recent = this.messagesOf(conversation).filter(({ time }) => time >= Date.now() - 60_000);
    if (recent.length >= this.messagesPerMinute) throw invalid('Too many messages', 'base');

    const senders = {
      incoming: contactData(conversation.contact),
      outgoing: { ...AGENT, ...(name && { available_name: name }) },
    };
    const message = {
      ...{ id, conversation, type, content, time: Date.now(), sender: senders[type] },
      ...{ private: false, content_type: 'text', content_attributes: {}, ...fields },
      attachments: files.map((file) => this.#attach(file, id)),
    };
    this.messages.push(message);
    if (type === 'incoming' && conversation.status === 'resolved') this.setStatus(conversation, 'open');
    this.#announceMessage('message.created', message, echoId);
    return message;
  }

  deleteMessage(message) {
    const content_attributes = { deleted: true };
    this.updateMessage(message, { content: 'This message was deleted', content_attributes, attachments: [] });
  }

  updateMessage(message, changes) {
    this.#announceMessage('message.updated', Object.assign(message, changes));
  }

  /** In the order of `created_at`, which is the order of creation here. */
  messagesOf(conversation) {
    return this.messages.filter((message) => message.conversation === conversation);
  }

  /** MessageFinder, as the Client API calls it: the latest 20, or the 20 before an id. It passes on no `after`. */
  page(conversation, before) {
    const visible = this.messagesOf(conversation).filter(isChat);
    return visible
      .filter(({ id }) => !before || id < Number(before))
      .slice(-20)
      .map(messageView);
  }

  /** Versions without the `chat` scope in this view list private notes too. The stand-in takes the harder case. */
  conversationView(conversation) {
    const { id, uuid, status, contact, contact_last_seen_at } = conversation;
    const messages = this.messagesOf(conversation).map(messageView);
    return {
      id,
      uuid,
      inbox_id: 1,
      contact_last_seen_at,
      status,
      agent_last_seen_at: 0,
      messages,
      contact: contactData(contact),
    };
  }

  #attach({ name, type, bytes }, messageId) {
    const path = `/rails/active_storage/blobs/redirect/${secureToken()}/${encodeURIComponent(name)}`;
    const store = () => this.files.set(path, { name, type, bytes });
    if (this.uploadTime > 0) setTimeout(store, this.uploadTime);
    else store();
    const file_type = IMAGE_TYPES.includes(type) ? 'image' : 'file';
    const data_url = this.url + path;
    return { id: this.nextId(), message_id: messageId, file_type, data_url, thumb_url: '', file_size: bytes.length };
  }

  #announceMessage(event, message, echoId) {
    if (!isChat(message)) return;
    const data = { ...messageView(message), private: false, status: message.status ?? 'sent' };
    this.#announce(message.conversation, event, { ...data, ...(echoId && { echo_id: echoId }) });
  }

  #announce({ contact }, event, data) {
    this.broadcast(contact.pubsub_token, event, { ...data, account_id: 1 });
  }
}

const isChat = (message) => !message.private && message.type !== 'activity';
const contactData = ({ id, name, email }) => ({ id, name, email, type: 'contact' });
const conversationData = ({ id, status, custom_attributes }) => ({ id, inbox_id: 1, status, custom_attributes });

export function messageView({ id, content, type, content_type, content_attributes, time, conversation, ...rest }) {
  return {
    ...{ id, content, message_type: MESSAGE_TYPES[type], content_type, content_attributes },
    ...{ created_at: Math.floor(time / 1000), conversation_id: conversation.id },
    ...(rest.attachments.length > 0 && { attachments: rest.attachments }),
    ...(rest.sender && { sender: rest.sender }),
  };
}
