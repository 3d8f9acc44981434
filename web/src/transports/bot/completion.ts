import { createParser } from 'eventsource-parser';
import * as v from 'valibot';
import { overNetwork, parseJson, statusError } from '../http.js';
import { Watchdog } from '../timing.js';
import { TransportError } from '../transport.js';

/** The longest silence, in milliseconds. A model on a small server may read a prompt for a long time. */
const PATIENCE = 120_000;
/** A model that never stops is cut off here, in UTF-16 units. */
const MAX_REPLY_LENGTH = 20_000;
/** Of one event, or of an answer that is no stream. It has room for the longest reply and a model's reasoning. */
const MAX_JSON_LENGTH = 2_000_000;

export interface Turn {
  role: 'system' | 'user' | 'assistant';
  content: string;
}

const Piece = v.nullish(v.object({ content: v.nullish(v.string()), refusal: v.nullish(v.string()) }));
/** An event of the stream has a `delta`. An endpoint that does not stream answers once, with a `message`. */
const Chunk = v.object({
  choices: v.array(v.object({ delta: Piece, message: Piece, finish_reason: v.nullish(v.string()) })),
});
const Failure = v.object({ error: v.nonNullish(v.unknown()) });

/** Asks an endpoint in the style of OpenAI's chat completions. `onText` gets the reply so far, as it grows. */
export async function complete(
  url: URL,
  request: { model?: string; messages: Turn[] },
  parent: AbortSignal,
  onText: (text: string) => void,
): Promise<string> {
  const watchdog = new Watchdog(parent, 'bot-url', PATIENCE);
  const { signal } = watchdog;
  try {
    const headers = { 'content-type': 'application/json' };
    const body = JSON.stringify({ ...request, stream: true });
    const response = await overNetwork('bot-url', signal, fetch(url, { method: 'POST', headers, body, signal }));
    if ([401, 403, 404].includes(response.status)) {
      const advice = 'Check bot-url and bot-model. The widget sends no key, so the endpoint must need none.';
      throw new TransportError('wrong-setting', `The bot answered with status ${response.status}. ${advice}`);
    }
    if (!response.ok) throw statusError(response, 'bot-url', true);

    let text = '';
    for await (const data of events(response, watchdog)) {
      if (data === '[DONE]') return text;
      const json = parseJson(data);
      if (v.is(Failure, json)) throw new TransportError('unreachable', 'The bot at bot-url reported an error.');
      if (!v.is(Chunk, json)) {
        throw new TransportError('wrong-setting', 'The answer is no chat completion. Check bot-url.');
      }
      const [choice] = json.choices;
      const piece = choice?.delta ?? choice?.message;
      const longer = (text + (piece?.content || piece?.refusal || '')).trimStart().slice(0, MAX_REPLY_LENGTH);
      if (longer !== text) onText((text = longer));
      if (choice?.finish_reason || choice?.message || text.length >= MAX_REPLY_LENGTH) return text;
    }
    throw new TransportError('unreachable', 'The reply from bot-url broke off.');
  } finally {
    watchdog.stop();
  }
}

/** The data of each server-sent event, or the whole body if it is no stream. */
async function* events(response: Response, watchdog: Watchdog): AsyncGenerator<string> {
  const streams = response.headers.get('content-type')?.includes('text/event-stream');
  const parsed: string[] = [];
  const parser = createParser({
    onEvent: ({ event = 'message', data }) => {
      if (data && (event === 'message' || event === 'error')) parsed.push(data);
    },
  });
  // Safari cannot iterate over a stream.
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  /** What has come since the last event. */
  let recent = '';
  try {
    while (reader) {
      const { value } = await overNetwork('bot-url', watchdog.signal, reader.read());
      watchdog.heard();
      if (value === undefined) break;
      if (streams) parser.feed(value);
      recent = parsed[0] ? '' : recent + value;
      if (recent.length > MAX_JSON_LENGTH) {
        throw new TransportError('refused', `The bot at bot-url sent over ${MAX_JSON_LENGTH} characters in one piece.`);
      }
      yield* parsed.splice(0);
    }
    if (!streams) yield recent;
  } finally {
    reader?.cancel().catch(() => undefined);
  }
}
