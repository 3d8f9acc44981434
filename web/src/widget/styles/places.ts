/** The styles below repeat it. */
export const PHONE = '(max-width: 480px), (max-height: 480px)';

/** The badge, the panel, the desk, and the shades that everything in them uses. The colours come from theme.ts. */
export const PLACES = /* css */ `
  :host > * {
    --radius: var(--sotto-radius, 18px);
    --muted: color-mix(in srgb, var(--text) 70%, var(--surface));
    --edge: color-mix(in srgb, var(--text) 30%, var(--surface));
    --line: color-mix(in srgb, var(--text) 12%, var(--surface));
    --tint: color-mix(in srgb, var(--text) 6%, var(--surface));
    --wash: color-mix(in srgb, var(--ring) 14%, var(--surface));
    --ring: color-mix(in srgb, var(--accent) 75%, var(--text));
    --warning: light-dark(#8a4b00, #ffc878);
    --caution: color-mix(in srgb, #f5a623 16%, var(--surface));
  }
  [part='badge'] {
    position: absolute;
    inset: -4px -4px auto auto;
    min-width: 22px;
    padding: 0 6px;
    border-radius: 11px;
    background: #c5221f;
    color: #fff;
    font: 600 12px / 22px system-ui;
  }
  .spoken { position: fixed; top: 0; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
  dialog {
    bottom: calc(var(--offset) + 68px);
    width: var(--sotto-width, 400px);
    height: var(--sotto-height, 660px);
    max-width: calc(100% - 2 * var(--offset));
    max-height: calc(100% - 2 * var(--offset) - 68px);
    margin: 0;
    padding: 0;
    overflow: hidden;
    container-type: size;
    border: 1px solid light-dark(transparent, var(--line));
    border-radius: calc(var(--radius) * 1.2);
    background: var(--surface);
    box-shadow: 0 0 0 1px #0000000a, 0 8px 40px #0003;
  }
  @media (prefers-reduced-motion: no-preference) {
    dialog:not(:modal) { animation: rise 0.16s ease-out; }
  }
  @keyframes rise { from { translate: 0 12px; } }
  @media (max-width: 480px), (max-height: 480px) {
    dialog {
      inset: var(--visible-top) 0 auto !important;
      width: 100%;
      height: var(--visible-height);
      max-width: none;
      max-height: none;
      border: 0;
      border-radius: 0;
      box-shadow: 0 100vh 0 var(--surface);
    }
  }

  /* A phone on its side has little room above the keyboard. With :has() on the view, each change would restyle the log. */
  @container (max-height: 280px) {
    .top:has(+ .scroller + .writing :focus) { display: none; }
  }

  [part='desk'] { display: flex; flex-wrap: wrap; gap: 1px; height: 100%; container-type: size; background: var(--line); }
  [part='desk'] [part='view'] { flex: 1; min-width: 0; }
  @container (max-width: 640px) {
    [part='desk'] [part='view']:not(:only-child) { flex-basis: 100%; height: calc(50% - 0.5px); }
  }
`;
