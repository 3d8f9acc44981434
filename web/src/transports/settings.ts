/**
 * The settings of the built-in transports, each under the name of its attribute, which is what errors quote.
 * A transport checks its own settings, so the element passes them on as they are.
 */

/** For `createChatwoot` in chatwoot/chatwoot.ts. */
export interface ChatwootSettings {
  /** Where Chatwoot is installed, such as https://desk.shop.example. */
  'chatwoot-url'?: string;
  /** The identifier of an inbox of type API. */
  'chatwoot-inbox'?: string;
  /**
   * Seconds after which Chatwoot gives up on a request: 15, unless its owner changed that. A message whose answer was
   * lost may be stored for this long, so it is not posted again any sooner.
   */
  'chatwoot-timeout'?: string;
}

/** For `createXmpp` in xmpp/xmpp.ts. */
export interface XmppSettings {
  /** The server's WebSocket, such as wss://chat.shop.example/xmpp-websocket. */
  'xmpp-url'?: string;
  /** The domain on which each shopper gets an account, such as guests.shop.example. */
  'xmpp-domain'?: string;
  /** Who answers, such as help@shop.example. */
  'xmpp-agent'?: string;
}

/** For `createBot` in bot/bot.ts. */
export interface BotSettings {
  /** The whole address, such as https://shop.example/v1/chat/completions. */
  'bot-url'?: string;
  /** Passed on as `model`. An endpoint that serves one model needs none. */
  'bot-model'?: string;
  /** The system message. It is public, like all of the page. */
  'bot-prompt'?: string;
}
