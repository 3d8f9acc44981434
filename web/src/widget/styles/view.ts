/** A view's frame, and all that stands above its messages. */
export const VIEW = /* css */ `
  .top, .writing { display: contents; }
  h2, p { margin: 0; }
  b, strong { font-weight: 600; }
  [part='view'] { display: flex; flex-direction: column; height: 100%; overflow-y: auto; background: var(--surface); color: var(--text); }
  .link { font-weight: 600; text-decoration: underline; text-underline-offset: 2px; }
  .warning { color: var(--warning); }
  .round { display: grid; flex: none; place-items: center; width: 38px; height: 38px; border-radius: 50%; color: var(--muted); }
  .round:hover, .round[aria-expanded='true'] { background: var(--tint); color: var(--text); }

  [part='header'] { display: flex; align-items: center; padding-block: 12px; padding-inline: 16px 10px; }
  [part='logo'] {
    display: grid;
    flex: none;
    place-items: center;
    width: 38px;
    height: 38px;
    overflow: hidden;
    border-radius: 12px;
    background: var(--accent);
    color: var(--on-accent);
  }
  [part='logo'] img { width: 100%; height: 100%; border: 0; }
  .heading { flex: 1; min-width: 0; margin-inline-start: 11px; }
  h2 { overflow: hidden; font-size: 16px; font-weight: 600; line-height: 1.3; text-overflow: ellipsis; white-space: nowrap; }
  .heading p { display: flex; align-items: center; gap: 4px; color: var(--muted); font-size: 12.5px; }

  [part='topic'] {
    display: flex;
    align-items: center;
    gap: 10px;
    padding: 0 16px 10px;
    border-bottom: 1px solid var(--line);
    font-size: 13px;
  }
  [part='topic'] > * { display: flex; align-items: center; gap: 6px; height: 28px; padding: 0 10px; border-radius: 14px; }
  [part='product'] { min-width: 0; background: var(--wash); font-weight: 500; }
  [part='product'] bdi { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  [part='language'] { position: relative; flex: none; border: 1px solid var(--line); }
  [part='product'] + [part='language'] { margin-inline-start: auto; }
  [part='language']:has(select:hover) { background: var(--tint); }
  [part='language']:has(:focus-visible) { outline: 2px solid var(--text); outline-offset: 2px; }
  select { position: absolute; inset: -4px 0; width: 100%; opacity: 0; font-size: 16px; cursor: pointer; }

  [part='menu'] {
    display: grid;
    gap: 8px;
    margin: 0 16px 12px;
    padding: 12px 14px;
    overflow-y: auto;
    border-radius: 12px;
    background: var(--tint);
    font-size: 13px;
  }
  .actions { display: flex; flex-wrap: wrap; gap: 8px; margin-top: 2px; font-weight: 600; }
  .actions p { width: 100%; }
  .actions button { padding: 7px 12px; border: 1px solid var(--line); border-radius: 8px; background: var(--surface); }
  .actions .danger { background: #b3261e; color: #fff; }

  [part='notice'], [part='progress'] { padding: 10px 18px; font-size: 13px; }
  [part='notice'] { background: var(--caution); overflow-wrap: anywhere; }
  [part='progress'] {
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
    gap: 6px;
    background: var(--tint);
    color: var(--muted);
    font-variant-numeric: tabular-nums;
  }
  progress { appearance: none; width: 100%; height: 4px; overflow: hidden; border: 0; border-radius: 2px; background: var(--line); }
  ::-webkit-progress-bar { background: none; }
  ::-webkit-progress-value { background: var(--ring); }
  ::-moz-progress-bar { background: var(--ring); }

  [part='hours'] { padding: 3px 18px; border-bottom: 1px solid var(--line); color: var(--muted); font-size: 12.5px; }
  summary { padding: 4px 0; cursor: pointer; }
  dl { display: grid; grid-template-columns: auto 1fr; gap: 0 14px; margin: 2px 0; color: var(--text); }
  dd { margin: 0; }
`;
