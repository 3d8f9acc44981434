import { Lexer, type MarkedToken, type Token } from 'marked';

/**
 * One line of text, which Chatwoot's Markdown then shows as it is: with no markup, link, mention or typographer's
 * replacement. Punctuation that can only be prose stays bare, because some notifications show the source.
 */
export function escapeMarkdown(line: string): string {
  const proseOrPunctuation = /(\p{L}(?:[.,:;!?](?= |$)|'(?=\p{L})))|[!-/:-@[-`{-~]/gu;
  return line
    .replace(proseOrPunctuation, (match, prose?: string) => prose ?? `\\${match}`)
    .replace(/^[ \t]+/, (indent) => '\u00a0'.repeat(indent.length));
}

/** What an agent wrote in Chatwoot's editor, which stores Markdown. A link keeps its address, as text. */
export function markdownToText(markdown: string): string {
  return textOf(Lexer.lex(markdown, { gfm: true, breaks: true }), '\n\n').trim();
}

function textOf(tokens: readonly Token[], separator = ''): string {
  const shown = tokens.filter(({ type }) => type !== 'space');
  return shown.map((token) => tokenText(token as MarkedToken)).join(separator);
}

function tokenText(token: MarkedToken): string {
  switch (token.type) {
    case 'br':
      return '\n';
    case 'paragraph':
    case 'heading':
    case 'strong':
    case 'em':
      return textOf(token.tokens);
    case 'blockquote':
      return textOf(token.tokens, '\n\n').replace(/^/gm, '> ');
    case 'list':
      return token.items
        .map(
          ({ tokens }, index) => `${token.ordered ? `${Number(token.start) + index}.` : '•'} ${textOf(tokens, '\n')}`,
        )
        .join('\n');
    case 'link':
    case 'image': {
      const label = textOf(token.tokens);
      const bare = ['', 'http://', 'mailto:'].some((scheme) => scheme + label === token.href);
      return bare ? label : label ? `${label} (${token.href})` : token.href;
    }
    case 'text':
      return token.tokens ? textOf(token.tokens) : token.text;
    case 'escape':
    case 'code':
    case 'codespan':
      return token.text;
    default:
      // Among these is struck-out text, which would say the opposite without its marks.
      return token.raw.trimEnd();
  }
}
