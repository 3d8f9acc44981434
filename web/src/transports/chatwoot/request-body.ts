/**
 * When a connection that was kept alive ends with no answer, Chromium sends the request again without telling the
 * page. If Chatwoot had stored the message, it now has two. The only body that is not sent twice is a stream that has
 * been read to its end, and browsers that send streams at all do so only over HTTP/2 or later.
 */

type Body = Pick<RequestInit, 'body'> & { headers: Record<string, string>; duplex?: 'half' };

/** The options of `fetch` that send a form as it is, and other fields as JSON. */
export function requestBody(fields: object, streamed: boolean): Body {
  const form = fields instanceof FormData;
  const body = form ? fields : JSON.stringify(fields);
  const headers: Body['headers'] = form ? {} : { 'content-type': 'application/json' };
  if (!streamed) return { body, headers };
  const encoded = new Response(body, { headers });
  return { body: encoded.body, headers: Object.fromEntries(encoded.headers), duplex: 'half' };
}

/** False if a stream cannot get to `url`. If it is true, only an attempt tells. */
export function mayStream(url: URL): boolean {
  if (url.protocol !== 'https:') return false;
  const options: RequestInit & Partial<Body> = { method: 'POST', body: new ReadableStream(), duplex: 'half' };
  // A browser that knows no such body takes it for text, and so gives it a type.
  return !new Request(url, options).headers.has('content-type');
}
