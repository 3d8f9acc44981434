import type { Context, Outgoing } from './transport.js';

/** The mark on an untranslated message, in the shop's language. Model-written. */
const NOT_TRANSLATED = new Map([
  ['de', 'Nicht übersetzt'],
  ['es', 'Sin traducir'],
  ['fr', 'Non traduit'],
  ['it', 'Non tradotto'],
  ['nl', 'Niet vertaald'],
  ['pl', 'Nieprzetłumaczone'],
  ['pt', 'Não traduzido'],
]);

const MAX_PRODUCT_LENGTH = 300;

/**
 * A message as an agent reads it: the translation, with the original quoted under it.
 * `escape` makes one line of text safe in the service's markup.
 */
export function agentText(message: Outgoing, { languages }: Context, escape = (line: string) => line): string {
  const block = (text: string, prefix = '') =>
    printable(text)
      .split('\n')
      .map((line) => prefix + escape(line))
      .join('\n');
  const blocks: string[] = [];
  if (message.text.trim()) {
    if (message.untranslated) {
      const mark = NOT_TRANSLATED.get(languages.agent.toLowerCase().split('-')[0] ?? '') ?? 'Not translated';
      blocks.push(block(`⚠ ${mark}: ${customerLanguage(languages)}`));
    }
    if (message.warning) blocks.push(block(`⚠ ${message.warning}`));
    if (message.translation === null) blocks.push(block(message.text));
    else blocks.push(block(message.translation), block(message.text, '> '));
  }
  if (message.email) blocks.push(block(`✉ ${message.email}`));
  return blocks.join('\n\n');
}

/** What an agent should know about a conversation. Each value is one short line. */
export function describeContext({ languages, product }: Context): Record<string, string> {
  const line = (text: string) => printable(text.replace(/\s+/g, ' ').trim().slice(0, MAX_PRODUCT_LENGTH));
  const url = product?.url && /^https?:\/\/\S{1,1000}$/i.test(product.url) ? printable(product.url) : undefined;
  return {
    language: line(customerLanguage(languages)),
    ...(product && { product: line(product.name) }),
    ...(url && { product_url: url }),
  };
}

function customerLanguage({ customer, agent }: Context['languages']): string {
  try {
    const name = new Intl.DisplayNames([agent, 'en'], { type: 'language', fallback: 'none' }).of(customer);
    return name ? `${name} (${customer})` : customer;
  } catch {
    // The page gave a malformed tag, which must not hold the message back.
    return customer;
  }
}

/** PostgreSQL refuses a NUL, and XML most control characters. One of them would block the outbox for good. */
function printable(text: string): string {
  return text.replace(/\r\n|[\r\v\f\u2028\u2029]/g, '\n').replace(/[^\P{Cc}\n\t]|\p{Cs}|[\ufffe\uffff]/gu, '\ufffd');
}
