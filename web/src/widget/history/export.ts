import type { Sender } from '../../history.js';
import { detailOf, type Message, type MessageDetail } from '../message.js';

/** A history as the shopper can take it away. It has no token, and no address that would open an agent's file. */
export interface ExportedHistory {
  format: 1;
  messages: ExportedMessage[];
}

interface ExportedMessage
  extends
    Pick<MessageDetail, 'original' | 'translation'>,
    Pick<Message, 'name' | 'email' | 'product' | 'delivery' | 'deleted'> {
  /** ISO 8601. */
  time: string | null;
  sender: Sender;
  /** `data` is a data URL. */
  photos?: { name: string; data: string }[];
  /** The names of the agent's files. */
  attachments?: string[];
}

function readPhoto(photo: File): Promise<{ name: string; data: string }> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: photo.name, data: reader.result as string });
    reader.onerror = () => reject(new Error(`${photo.name} could not be read`, { cause: reader.error }));
    reader.readAsDataURL(photo);
  });
}

export async function exportHistory(messages: readonly Message[]): Promise<ExportedHistory> {
  const exported = messages.map(async (message) => {
    const { time, sender, name, email, product, delivery, deleted, photos, attachments } = message;
    const { original, translation } = detailOf(message);
    return {
      ...{ time: new Date(time).toJSON(), sender, name, original, translation, email, product, delivery, deleted },
      photos: photos && (await Promise.all(photos.map(readPhoto))),
      attachments: attachments?.map((file) => file.name),
    };
  });
  return { format: 1, messages: await Promise.all(exported) };
}
