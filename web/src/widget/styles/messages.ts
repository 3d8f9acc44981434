/** The log, and what stands before and after it. */
export const MESSAGES = /* css */ `
  .scroller {
    display: flex;
    flex: 1;
    flex-direction: column-reverse;
    min-height: 48px;
    overflow-y: auto;
    overscroll-behavior: contain;
    outline-offset: -2px;
    scrollbar-width: thin;
  }
  .thread, [role='log'] { display: flex; flex-direction: column; gap: 14px; }
  .thread { position: relative; flex: 1 0 auto; padding: 16px 16px 6px; }
  [role='log']:not(:has(*)), .presence:not(:has(*)) { position: absolute; }
  .earlier, [part='day'] { align-self: center; color: var(--muted); font-size: 12.5px; }
  .earlier { padding: 4px; }
  [part='day']::first-letter { text-transform: uppercase; }
  [part='welcome'] { display: grid; justify-items: center; gap: 2px; margin: auto; color: var(--muted); text-align: center; }
  [part='welcome'] svg { box-sizing: content-box; margin-bottom: 10px; padding: 14px; border-radius: 50%; background: var(--wash); color: var(--ring); }
  [part='welcome'] strong { color: var(--text); font-size: 20px; letter-spacing: -0.01em; }
  .quick { display: flex; flex-wrap: wrap; justify-content: end; gap: 8px; margin-top: auto; }
  [part='welcome'] ~ .quick { margin-top: 0; }
  [part='quick-reply'] {
    padding: 8px 14px;
    border: 1px solid color-mix(in srgb, var(--ring) 45%, var(--surface));
    border-radius: var(--radius);
    font-size: 14px;
    text-align: start;
  }
  [part='quick-reply']:hover { background: var(--wash); }

  article { display: flex; flex-direction: column; align-items: start; gap: 4px; overflow-wrap: anywhere; }
  .row { display: flex; align-items: end; gap: 7px; max-width: 100%; }
  time { flex: none; margin-bottom: 3px; color: var(--muted); font-size: 11px; }
  .said { white-space: pre-wrap; }
  a { color: inherit; text-underline-offset: 2px; }
  [part='bubble'], [part='greeting'] {
    padding: 9px 14px;
    border: 1px solid transparent;
    border-radius: var(--radius);
    background: var(--tint);
  }
  [part='bubble'] .said, [part='greeting'] .said { display: block; }
  [part='greeting'] { align-self: start; max-width: 88%; overflow-wrap: anywhere; }
  [part='greeting'], [part~='other'] [part='bubble'] { border-end-start-radius: 5px; }
  .aside { max-width: 88%; padding: 0 6px; font-size: 12.5px; line-height: 1.35; }
  .aside:not(.warning) { color: var(--muted); }
  [part~='own'] { align-items: end; }
  [part~='own'] .row { flex-direction: row-reverse; }
  [part~='own'] .aside { text-align: end; }
  [part~='own'] [part='bubble'] { border-end-end-radius: 5px; background: var(--accent); color: var(--on-accent); }
  [part~='own'] [part='bubble'] :focus-visible { outline-color: var(--on-accent); }

  .aside.compare { padding: 6px 10px; border-radius: 8px; background: var(--caution); color: var(--text); font-size: 14px; }
  [part='deleted'] { padding: 8px 13px; border: 1px dashed var(--line); border-radius: var(--radius); color: var(--muted); font-style: italic; }
  [part='attachments'] { display: flex; flex-wrap: wrap; gap: 4px; max-width: 88%; }
  [part~='own'] [part='attachments'] { justify-content: end; }
  img { display: block; border: 1px solid var(--line); border-radius: 12px; object-fit: cover; overflow: hidden; font-size: 12px; }
  [part='attachments'] img { width: 148px; height: 148px; }
  .file { display: block; padding: 8px 13px; border: 1px solid var(--line); border-radius: 12px; }

  .presence { display: grid; gap: 12px; font-size: 13px; }
  [part='resolved'] { color: var(--muted); text-align: center; }
  [part='away'] { padding: 12px 14px; border-radius: 12px; background: var(--tint); overflow-wrap: anywhere; }
  [part='away'] strong { display: block; font-size: 14px; }
  form { display: flex; gap: 6px; margin-top: 10px; }
  form > * { padding: 7px 12px; border-radius: 8px; }
  form input { flex: 1; width: 0; border: 1px solid var(--edge); background: var(--surface); color: inherit; font: inherit; font-size: 16px; }
  form button { background: var(--accent); color: var(--on-accent); font-weight: 600; }
  [part='typing'] { display: flex; gap: 4px; align-self: start; padding: 15px 14px; border-radius: var(--radius); background: var(--tint); }
  [part='typing'] i { width: 7px; height: 7px; border-radius: 50%; background: var(--muted); }
  @media (prefers-reduced-motion: no-preference) {
    [part='typing'] i { animation: pulse 0.6s infinite alternate; }
    [part='typing'] i:nth-child(2) { animation-delay: 0.2s; }
    [part='typing'] i:nth-child(3) { animation-delay: 0.4s; }
  }
  @keyframes pulse { to { opacity: 0.25; } }
`;
