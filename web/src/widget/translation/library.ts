// What the widget takes from the library, in one module, so that it can be loaded on demand.
export { Conversation } from '../../conversation.js';
export { Session } from '../../session.js';
