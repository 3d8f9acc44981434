/**
 * Translation that runs where it is called: in a worker in browsers, in process in Node.
 *
 *     const translator = await Translator.create({ sourceLanguage: 'en', targetLanguage: 'de', models: '/models/' });
 *     await translator.translate('Where is my parcel?');
 */
export { Conversation } from './conversation.js';
export type { Formality } from './context.js';
export type { ConversationOptions, Translation, TurnOptions } from './conversation.js';
export { SottoError } from './errors.js';
export type { ErrorCode } from './errors.js';
export type { Candidate, Explanation } from './explanation.js';
export type { EarlierMessage, Languages, Message, Sender } from './history.js';
export type { CreateMonitor, DownloadProgressEvent } from './monitor.js';
export type {
  Availability,
  CallOptions,
  CreateOptions,
  Device,
  EngineInfo,
  EngineOptions,
  GlossarySource,
  Product,
  Quality,
} from './options.js';
export type { Warning } from './protocol.js';
export { Translator } from './translator.js';
export type { LanguagePair } from './translator.js';
