import MarkdownIt from 'markdown-it';

/** With the options of Chatwoot's dashboard: app/javascript/shared/helpers/MessageFormatter.js. */
const markdown = new MarkdownIt({ html: false, breaks: true, linkify: true, typographer: true, maxNesting: 20 });

/** The HTML that an agent is shown for a message. */
export const renderMarkdown = (content) => markdown.render(content ?? '');

/** The same as text. A quoted line begins with "> ", and any other markup shows as its tag. */
export function readMarkdown(content) {
  const quote = (_, inner) => `<p>${inner.replaceAll(/<\/?p>/g, '').replaceAll(/^/gm, '&gt; ')}</p>`;
  const html = renderMarkdown(content)
    .replaceAll('<br>\n', '\n')
    .replaceAll('</p>\n<p>', '\n\n')
    .replaceAll(/<blockquote>\n(.*?)\n<\/blockquote>/gs, quote)
    .replaceAll('</p>\n<p>', '\n\n')
    .replace(/^<p>(.*)<\/p>\n$/s, '$1');
  return html.replaceAll(/&(lt|gt|quot|amp);/g, (_, name) => ({ lt: '<', gt: '>', quot: '"', amp: '&' })[name]);
}
