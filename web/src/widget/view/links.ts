/** A run of text. With `href` it is a link, which leads exactly where its text says. */
export interface Run {
  text: string;
  href?: string;
}

/** It ends at anything invisible, with which a link could be made to read as another, and at CJK punctuation. */
const ADDRESS =
  /(?<![\p{sc=Latn}\d@./-])(?:https?:\/\/|www\.)[^\s<>"\\\p{C}\p{Pi}\p{Pf}„،\u3000-\u303f\uff00-\uff20]+/giu;

/** Takes off the sentence's punctuation, and brackets that the address did not open. */
function trimEnd(address: string): string {
  let unopened = address.split(/[)\]]/).length - address.split(/[([]/).length;
  let end = address.length;
  const last = () => address.charAt(end - 1);
  while (/[.,;:!?'*…؟]/.test(last()) || (/[)\]]/.test(last()) && unopened-- > 0)) end--;
  return address.slice(0, end);
}

function destinationOf(address: string): string | undefined {
  try {
    const url = new URL(/^www/i.test(address) ? `https://${address}` : address);
    // `https://shop.example@elsewhere.example` does not lead to the shop, nor does "shop" with a Cyrillic letter in it.
    const mixed = /\p{sc=Cyrl}|\p{sc=Grek}/u.test(address.replace(/^(\w+:\/\/)?([^/]*).*/, '$2'));
    return url.username || url.password || mixed ? undefined : url.href;
  } catch {
    return undefined;
  }
}

/** Splits a text at its web addresses. Joined, the runs are the text. */
export function findLinks(text: string): Run[] {
  const runs: Run[] = [];
  let done = 0;
  for (const match of text.matchAll(ADDRESS)) {
    const address = trimEnd(match[0]);
    const href = destinationOf(address);
    if (!href) continue;
    runs.push({ text: text.slice(done, match.index) }, { text: address, href });
    done = match.index + address.length;
  }
  return [...runs, { text: text.slice(done) }];
}
