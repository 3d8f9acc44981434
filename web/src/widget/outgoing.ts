// A stored message, as a transport takes it.
import type { Context, Outgoing } from '../transports/transport.js';
import { baseLanguage } from './launcher-words.js';
import type { Message } from './message.js';
import { explainWarnings, localeFor } from './words.js';

export function outgoingOf(message: Message): Outgoing {
  const { id, text, translation, warnings, release, languages, photos, email } = message;
  const translated = release === 'translated' && translation !== text;
  const foreign = baseLanguage(languages.customer) !== baseLanguage(languages.agent);
  return {
    id,
    text,
    translation: translated ? translation : null,
    untranslated: release === 'as-written' && foreign && text.trim() !== '',
    ...(release === 'translated' && warnings[0] && { warning: explainWarnings(localeFor(languages.agent), warnings) }),
    ...(photos?.[0] && { photos }),
    ...(email && { email }),
  };
}

export function contextOf({ languages, product }: Pick<Message, 'languages'> & Partial<Message>): Context {
  return { languages, ...(product && { product: { name: product.name, url: product.url } }) };
}
