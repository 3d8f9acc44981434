/**
 * What both elements share. A page's rules beat `:host` unless these are important, and inherited properties cross
 * the shadow boundary unless they are reset. Sizes are in pixels, because shop themes change what `rem` means.
 */
const THEME = /* css */ `
  :host {
    all: initial !important;
    display: contents !important;
    direction: ltr !important;
    color-scheme: var(--sotto-color-scheme, light dark) !important;
    font: 15px / 1.4 var(--sotto-font, system-ui, sans-serif) !important;
  }
  :host([hidden]) {
    display: none !important;
  }
  :host > * {
    --accent: var(--sotto-accent, #3b4fd8);
    --on-accent: var(--sotto-on-accent, #fff);
    --surface: var(--sotto-surface, light-dark(#fff, #1b1e22));
    --text: var(--sotto-text, light-dark(#1b1e22, #eef0f2));
    --radius: var(--sotto-radius, 18px);
    --muted: color-mix(in srgb, var(--text) 70%, var(--surface));
    --line: color-mix(in srgb, var(--text) 13%, var(--surface));
    --tint: color-mix(in srgb, var(--text) 6%, var(--surface));
  }
  * {
    box-sizing: border-box;
  }
  button {
    padding: 0;
    border: 0;
    background: none;
    color: inherit;
    font: inherit;
    cursor: pointer;
  }
  :focus-visible {
    outline: 2px solid var(--text);
    outline-offset: 2px;
  }
  svg {
    flex: none;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.8;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
`;

/** Adopted sheets, unlike `<style>`, need no exception in a content security policy. */
export function attachThemedShadow(host: HTMLElement, ownStyles = ''): ShadowRoot {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(THEME + ownStyles);
  const root = host.attachShadow({ mode: 'open' });
  root.adoptedStyleSheets = [sheet];
  // Typing in the chat must not set off the page's keyboard shortcuts.
  for (const type of ['keydown', 'keypress', 'keyup']) {
    root.addEventListener(type, (event) => {
      event.stopPropagation();
    });
  }
  return root;
}
