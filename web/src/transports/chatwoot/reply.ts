import { toAttachment } from '../attachment.js';
import type { Incoming } from '../transport.js';
import { markdownToText } from './markdown.js';
import { FROM_AGENT, FROM_TEMPLATE, type Message } from './shapes.js';

const SURVEY_PATH = 'survey/responses/';

export function isReply({ message_type }: Message): boolean {
  return message_type === FROM_AGENT || message_type === FROM_TEMPLATE;
}

/** `root` is Chatwoot's address, and `uuid` that of the message's conversation. */
export function toIncoming(message: Message, root: URL, uuid: string | undefined): Incoming {
  const name = message.sender?.available_name || message.sender?.name;
  const lines = [markdownToText(message.content)];
  for (const { title, description, link, actions = [] } of message.content_attributes?.items ?? []) {
    lines.push(`• ${title}`, ...[description, link, ...actions.map(({ uri }) => uri)].flatMap((line) => line || []));
  }
  // Newer versions ask for a rating without saying where.
  if (message.content_type === 'input_csat' && uuid && !message.content.includes(SURVEY_PATH)) {
    lines.push(root.href + SURVEY_PATH + uuid);
  }
  const attachments = (message.attachments ?? []).flatMap(
    ({ file_type, data_url }) => toAttachment(data_url, file_type === 'image' ? root.origin : undefined) ?? [],
  );
  return {
    id: `chatwoot-${message.id}`,
    text: lines.join('\n').trim(),
    time: message.created_at * 1000,
    ...(name && { name }),
    ...(attachments.length > 0 && { attachments }),
  };
}
