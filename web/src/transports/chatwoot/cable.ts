import * as v from 'valibot';
import { onAbort, unlessAborted } from '../../abort.js';
import { parseJson } from '../http.js';
import { repeatUntilAborted, Watchdog } from '../timing.js';
import type { Line } from '../link.js';
import { TransportError } from '../transport.js';
import { Broadcast } from './shapes.js';

/** The server pings every 3 s. Milliseconds. */
const LONGEST_SILENCE = 10_000;
/** As often as Chatwoot's own widget says that the visitor is still there. */
const PRESENCE_INTERVAL = 60_000;

const Frame = v.object({ type: v.optional(v.string()), message: v.optional(v.unknown()) });

/**
 * Listens on Chatwoot's Action Cable socket for as long as `line` lasts. It resolves once no event can be missed, and
 * rejects if it never gets that far. A later end fails the line.
 */
export async function subscribe(root: URL, token: string, line: Line, onEvent: (event: Broadcast) => void) {
  const identifier = JSON.stringify({ channel: 'RoomChannel', pubsub_token: token });
  const socket = new WebSocket(`${root.href.replace(/^http/, 'ws')}cable`, 'actioncable-v1-json');
  const command = (name: string, data?: object) =>
    socket.send(JSON.stringify({ command: name, identifier, data: data && JSON.stringify(data) }));
  const watchdog = new Watchdog(line.signal, 'chatwoot-url', LONGEST_SILENCE);
  let confirmed = false;
  onAbort(watchdog.signal, () => {
    socket.close();
    if (confirmed) line.fail(watchdog.signal.reason);
  });

  const confirmation = new Promise<void>((resolve, reject) => {
    const end = () => {
      const message = "The socket /cable at chatwoot-url closed. If that lasts, check the page's connect-src.";
      (confirmed ? line.fail : reject)(new TransportError('unreachable', message));
    };
    socket.onclose = socket.onerror = end;
    socket.onmessage = ({ data }) => {
      const frame = v.safeParse(Frame, parseJson(String(data)));
      if (!frame.success || watchdog.signal.aborted) return;
      const { type, message } = frame.output;
      if (type === 'welcome') command('subscribe');
      if (type === 'reject_subscription' || type === 'disconnect') end();
      if (type === 'confirm_subscription') {
        confirmed = true;
        resolve();
      }
      // A token that is out of date gets no answer at all, while the pings go on.
      if (confirmed) watchdog.heard();
      const event = v.safeParse(Broadcast, message);
      if (event.success) onEvent(event.output);
    };
  });
  await unlessAborted(watchdog.signal, confirmation);

  // Each of these is answered with the agents who are there.
  const announce = () => command('message', { action: 'update_presence' });
  repeatUntilAborted(watchdog.signal, PRESENCE_INTERVAL, announce);
  announce();
}
