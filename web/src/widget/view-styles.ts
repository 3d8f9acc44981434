/** How a `View` looks. The colours come from theme.ts. */
export const viewStyles = new CSSStyleSheet();

viewStyles.replaceSync(/* css */ `
  sotto-view, sotto-composer { display: contents; }
  h2, p { margin: 0; }
  [part='view'] {
    --warning: light-dark(#8a4b00, #ffc878);
    --caution: color-mix(in srgb, #f5a623 16%, var(--surface));
    --edge: color-mix(in srgb, var(--text) 30%, var(--surface));
    display: flex;
    flex-direction: column;
    height: 100%;
    background: var(--surface);
    color: var(--text);
  }
  [part='desk'] { display: flex; flex-wrap: wrap; gap: 1px; height: 100%; container-type: size; background: var(--line); }
  [part='desk'] [part='view'] { flex: 1; min-width: 0; }
  @container (max-width: 640px) {
    [part='desk']:has(sotto-view + sotto-view) [part='view'] { flex-basis: 100%; height: calc(50% - 0.5px); }
  }
  .link {
    font-weight: 600;
    text-decoration: underline;
    text-underline-offset: 2px;
  }

  header {
    display: flex;
    align-items: center;
    padding: 13px 10px 13px 18px;
    border-bottom: 1px solid var(--line);
  }
  header div { flex: 1; }
  header h2 { font-size: 16px; font-weight: 600; }
  header p {
    display: flex;
    align-items: center;
    gap: 4px;
    color: var(--muted);
    font-size: 12.5px;
  }
  header button, [part='send'], [part='attach'] {
    display: grid;
    flex: none;
    place-items: center;
    width: 38px;
    height: 38px;
    border-radius: 50%;
  }
  header button, [part='attach'] { color: var(--muted); }
  header button:hover, [part='attach']:hover { background: var(--tint); color: var(--text); }

  [part='notice'], [part='progress'] { padding: 10px 18px; font-size: 13px; }
  [part='notice'] { background: var(--caution); overflow-wrap: anywhere; }
  .prompt { display: flex; flex-wrap: wrap; gap: 8px; }
  .prompt p { width: 100%; }
  .prompt button {
    padding: 6px 14px;
    border-radius: 8px;
    background: var(--surface);
    font-weight: 600;
  }
  .prompt .danger { background: #b3261e; color: #fff; }
  [part='progress'] {
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
    gap: 6px;
    background: var(--tint);
    color: var(--muted);
    font-variant-numeric: tabular-nums;
  }
  progress {
    appearance: none;
    width: 100%;
    height: 4px;
    overflow: hidden;
    border: 0;
    border-radius: 2px;
    background: var(--line);
  }
  ::-webkit-progress-bar { background: none; }
  ::-webkit-progress-value { background: var(--accent); }
  ::-moz-progress-bar { background: var(--accent); }

  [part='hours'] { padding: 7px 18px; border-bottom: 1px solid var(--line); color: var(--muted); font-size: 12.5px; }
  summary { cursor: pointer; }
  dl { display: grid; grid-template-columns: auto 1fr; gap: 0 14px; margin: 6px 0 2px; color: var(--text); }
  dd { margin: 0; }

  .scroller {
    display: flex;
    flex: 1;
    flex-direction: column-reverse;
    gap: 14px;
    padding: 16px 16px 6px;
    overflow-y: auto;
    overscroll-behavior: contain;
    outline-offset: -2px;
    scrollbar-width: thin;
  }
  [role='log'] { display: flex; flex-direction: column; gap: 12px; }
  .earlier { align-self: center; color: var(--muted); font-size: 13px; }
  .welcome {
    display: grid;
    justify-items: center;
    gap: 2px;
    margin: auto;
    color: var(--muted);
    text-align: center;
  }
  .welcome svg {
    box-sizing: content-box;
    margin-bottom: 10px;
    padding: 14px;
    border-radius: 50%;
    background: var(--tint);
  }
  .welcome strong { color: var(--text); font-size: 18px; font-weight: 600; }

  article {
    display: flex;
    flex-direction: column;
    align-items: start;
    gap: 4px;
    max-width: 88%;
    overflow-wrap: anywhere;
  }
  article span { white-space: pre-wrap; }
  [part='bubble'] {
    padding: 9px 13px;
    border: 1px solid transparent;
    border-radius: var(--radius) var(--radius) var(--radius) 5px;
    background: var(--tint);
  }
  [part='bubble'] span { display: block; }
  .aside { padding: 0 6px; color: var(--muted); font-size: 12.5px; line-height: 1.35; }
  .aside b { font-weight: 600; }
  .aside.warning { color: var(--warning); }
  [part~='own'] { align-self: end; align-items: end; }
  [part~='own'] .aside { text-align: end; }
  [part~='own'] [part='bubble'] {
    border-radius: var(--radius) var(--radius) 5px;
    background: var(--accent);
    color: var(--on-accent);
  }

  .aside.compare { padding: 6px 10px; border-radius: 8px; background: var(--caution); color: var(--text); font-size: 14px; }
  [part='deleted'] { padding: 8px 13px; border: 1px dashed var(--line); border-radius: var(--radius); color: var(--muted); font-style: italic; }
  [part='attachments'] { display: flex; flex-wrap: wrap; gap: 4px; max-width: 100%; }
  [part~='own'] [part='attachments'] { justify-content: end; }
  [part='attachments'] a { color: inherit; }
  img { display: block; border: 1px solid var(--line); border-radius: 12px; object-fit: cover; overflow: hidden; font-size: 12px; }
  [part='attachments'] img { width: 148px; height: 148px; }
  .file { display: block; padding: 8px 13px; border: 1px solid var(--line); border-radius: 12px; }

  .presence { display: grid; gap: 12px; font-size: 13px; }
  .presence:not(:has(*)) { position: absolute; }
  [part='resolved'] { color: var(--muted); text-align: center; }
  [part='away'] { padding: 12px 14px; border-radius: 12px; background: var(--tint); overflow-wrap: anywhere; }
  [part='away'] strong { display: block; font-size: 14px; font-weight: 600; }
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

  .tray { display: flex; flex: none; gap: 10px; margin: 0; padding: 12px 16px 0; overflow-x: auto; list-style: none; }
  .tray li { position: relative; }
  .tray img { width: 60px; height: 60px; }
  .tray button { position: absolute; inset: -8px -8px auto auto; width: 24px; border-radius: 50%; background: var(--text); color: var(--surface); line-height: 24px; }
  [part='composer'] {
    display: flex;
    align-items: end;
    margin: 10px 12px max(12px, env(safe-area-inset-bottom));
    padding: 4px;
    border: 1px solid var(--edge);
    border-radius: calc(var(--radius) + 6px);
  }
  [part='composer']:has(textarea:focus) {
    border-color: transparent;
    outline: 2px solid color-mix(in srgb, var(--accent) 75%, var(--text));
    outline-offset: -1px;
  }
  textarea {
    flex: 1;
    min-width: 0;
    max-height: 130px;
    margin: 0;
    padding: 8px 8px 8px 12px;
    field-sizing: content;
    resize: none;
    border: 0;
    background: none;
    color: inherit;
    font: inherit;
    /* iOS zooms into a box whose text is smaller. */
    font-size: 16px;
    line-height: 22px;
  }
  textarea:focus-visible { outline: 0; }
  ::placeholder { color: var(--muted); }
  [part='send'] { background: var(--accent); color: var(--on-accent); }
  sotto-composer:not(:has(.tray)) :placeholder-shown ~ [part='send'] { background: var(--tint); color: var(--muted); }
`);
