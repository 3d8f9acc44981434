/** The text box, the photos that wait above it, and the translation that is checked under it. */
export const COMPOSER = /* css */ `
  .tray { display: flex; flex: none; gap: 10px; margin: 0; padding: 12px 16px 0; overflow-x: auto; list-style: none; }
  .tray li { position: relative; }
  .tray img { width: 60px; height: 60px; }
  .tray button { position: absolute; top: -8px; inset-inline-end: -8px; width: 24px; border-radius: 50%; background: var(--text); color: var(--surface); line-height: 24px; }
  [part='composer'], [part='review'] { margin: 10px 14px max(14px, env(safe-area-inset-bottom)); }
  [part='composer'] {
    display: flex;
    align-items: end;
    gap: 2px;
    padding: 5px;
    border: 1px solid var(--edge);
    border-radius: calc(var(--radius) + 7px);
    box-shadow: 0 1px 6px #0000000d;
  }
  [part='composer']:has(textarea:focus) { border-color: transparent; outline: 2px solid var(--ring); outline-offset: -1px; }
  textarea {
    max-height: 130px;
    margin: 0;
    field-sizing: content;
    resize: none;
    color: inherit;
    font: inherit;
    /* iOS zooms into a box whose text is smaller. */
    font-size: 16px;
    line-height: 22px;
  }
  [part='input'] { flex: 1; min-width: 0; padding: 8px 11px; border: 0; background: none; }
  [part='input']:focus-visible { outline: 0; }
  ::placeholder { color: var(--muted); }
  .round[part='send'] { background: var(--accent); color: var(--on-accent); }
  .writing:not(:has(.tray)) :placeholder-shown ~ [part='send'] { background: var(--tint); color: var(--muted); }

  [part='review'] {
    position: relative;
    max-height: 50%;
    margin-top: -4px;
    padding: 10px 14px 12px;
    overflow-y: auto;
    overflow-wrap: anywhere;
    border-radius: 16px;
    background: var(--tint);
    font-size: 14px;
  }
  [part='dismiss'] { position: absolute; top: 2px; inset-inline-end: 4px; width: 32px; height: 32px; }
  [part='review'] b { display: block; color: var(--muted); font-size: 12.5px; }
  [part='review'] label ~ div :is(b, .warning) { margin-top: 8px; }
  [part='review'] label b { margin-inline-end: 24px; }
  [part='review'] textarea, [part='alternative'] {
    display: block;
    width: 100%;
    margin-top: 6px;
    padding: 6px 10px;
    border: 1px solid var(--edge);
    border-radius: 10px;
    background: var(--surface);
    text-align: start;
  }
  [part='alternative'] { border-color: var(--line); }
  [part='alternative'][aria-pressed='true'] { border-color: var(--ring); background: var(--wash); font-weight: 500; }
`;
