import { requireObject, requireOneOf, requireString } from './arguments.js';
import { placesRead, type Turn } from './context.js';
import { SottoError } from './errors.js';

export type Sender = 'customer' | 'agent';

/** The language that each side writes and reads. */
export type Languages = Record<Sender, string>;

export interface Message {
  sender: Sender;
  text: string;
}

export interface EarlierMessage extends Message {
  /** As the other side read it. */
  translation?: string | null;
  /** A person chose or wrote that translation. It is used whenever the same side says the same again. */
  corrected?: boolean;
}

export function senderOf(message: Message, name = 'message'): Sender {
  return requireOneOf(requireObject(message, name).sender, `${name}.sender`, ['customer', 'agent']);
}

/** The end of a history and its corrections, which is all that the engine reads. */
export function readHistory(history: readonly EarlierMessage[], languages: Languages): Turn[] {
  const given: unknown = history;
  if (!Array.isArray(given)) throw new SottoError('invalid-argument', 'history must be an array');
  return placesRead(history).map((place) => {
    const [message, name] = [history[place] as EarlierMessage, `history[${place}]`];
    return {
      language: languages[senderOf(message, name)],
      text: requireString(message.text, `${name}.text`),
      translation: requireString(message.translation ?? '', `${name}.translation`),
      corrected: message.corrected === true,
    };
  });
}
