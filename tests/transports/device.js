import { onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import { PATIENCE } from '../support/patience.js';

// Node has its own only from version 22.
globalThis.WebSocket ??= WebSocket;

export const eventually = (check) => vi.waitFor(check, { timeout: PATIENCE, interval: 5 });

let lastId = 0;
export const outgoing = (text, fields) => ({
  id: `m${++lastId}`,
  text,
  translation: null,
  untranslated: false,
  ...fields,
});

/** The widget's side of the contract: what a shopper's browser keeps, for any number of tabs. */
export class Device {
  context = { languages: { customer: 'de', agent: 'en' } };
  replies = [];
  removed = new Set();
  events = [];
  state = new Map();
  /** Set it to make the storing of replies fail. */
  diskFull = false;

  constructor(create, settings) {
    Object.assign(this, { create, settings });
  }

  get texts() {
    return this.replies.map(({ text }) => text);
  }

  eventsOf(type) {
    return this.events.filter((event) => event.type === type);
  }

  latest(type) {
    return this.eventsOf(type).at(-1);
  }

  /** A transport, as a newly loaded page would make it. */
  openTab(settings) {
    const transport = this.create(
      { ...this.settings, ...settings },
      {
        state: {
          get: async (key) => (this.state.has(key) ? JSON.parse(this.state.get(key)) : undefined),
          set: async (key, value) => void this.state.set(key, JSON.stringify(value)),
        },
        context: () => this.context,
        receive: async (reply) => {
          if (this.diskFull) throw new Error('The disk is full');
          if (!this.replies.some(({ id }) => id === reply.id)) this.replies.push(reply);
        },
        remove: async (id) => void this.removed.add(id),
        notify: (event) => this.events.push(event),
      },
    );
    onTestFinished(() => transport.close());
    return transport;
  }

  /** A tab whose conversation has begun, and which listens for replies. */
  async begin(text = 'Hello') {
    const tab = this.openTab();
    await tab.send(outgoing(text));
    await tab.connect();
    return tab;
  }
}
