/**
 * What the launcher and the views share. A page's rules beat `:host` unless these are important, and inherited properties cross
 * the shadow boundary unless they are reset. Sizes are in pixels, because shop themes change what `rem` means.
 */
export const THEME = /* css */ `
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
export function sheetOf(styles: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  return sheet;
}
