// A stored message, as a transport takes it.
import type { Context, Outgoing } from '../../transports/transport.js';
import { sameLanguage } from '../languages.js';
import { isUnsure, type Message } from '../message.js';
import { explainDoubts, loadWords, localeFor } from '../words/locale.js';

/** Words that do not load must not hold the message back. The agent has its original in any case. */
async function doubtsAbout(message: Message): Promise<string | undefined> {
  if (!message.warnings[0] && !isUnsure(message)) return undefined;
  await loadWords(message.languages.agent).catch(reportError);
  const locale = localeFor(message.languages.agent);
  return locale && explainDoubts(locale, message);
}

/** One at a time, since a decoded photo takes tens of megabytes. */
async function barePhotos(photos: readonly File[]): Promise<File[]> {
  const { withoutMetadata } = await import('./photo-metadata.js');
  const bare = [];
  for (const photo of photos) bare.push(await withoutMetadata(photo));
  return bare;
}

export async function outgoingOf(message: Message): Promise<Outgoing> {
  const { id, text, translation, release, languages, photos, email } = message;
  const translated = release === 'translated' && translation !== text;
  const foreign = !sameLanguage(languages.customer, languages.agent);
  const warning = translated && (await doubtsAbout(message));
  return {
    id,
    text,
    translation: translated ? translation : null,
    untranslated: release === 'as-written' && foreign && text.trim() !== '',
    ...(warning && { warning }),
    ...(photos?.[0] && { photos: await barePhotos(photos) }),
    ...(email && { email }),
  };
}

export function contextOf({ languages, product }: Pick<Message, 'languages' | 'product'>): Context {
  return { languages, ...(product && { product: { name: product.name, url: product.url } }) };
}
