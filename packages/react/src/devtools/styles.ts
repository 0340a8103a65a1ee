/** Not in styles.css, which goes into a production build. */
export const STYLES = `
* { box-sizing: border-box; }
aside, .launcher {
  --back: light-dark(#fff, #17181d);
  --card: light-dark(#f6f6f9, #212229);
  --line: light-dark(#d9dae2, #3a3c47);
  --muted: light-dark(#565968, #a9acbb);
  --accent: light-dark(#4338ca, #a5b4fc);
  --bad: light-dark(#b42318, #fda29b);
  all: initial;
  box-sizing: border-box;
  position: fixed;
  bottom: 8px;
  left: 8px;
  direction: ltr;
  color-scheme: light dark;
  border: 1px solid var(--line);
  border-radius: 10px;
  background: var(--back);
  color: light-dark(#1b1c22, #ececf1);
  font: 13px / 1.45 system-ui, sans-serif;
  box-shadow: 0 6px 28px #0004;
}
[data-side=right]:is(aside, .launcher) { left: auto; right: 8px; }
aside {
  display: flex;
  flex-direction: column;
  width: min(560px, 100vw - 16px);
  height: min(600px, 100dvh - 16px);
  overflow-wrap: anywhere;
}
.launcher { padding: 6px 10px; cursor: pointer; }
header, nav { display: flex; flex-wrap: wrap; align-items: center; gap: 4px; padding: 8px 10px 0; }
header strong { flex: 1; }
nav { gap: 0; padding: 2px 4px 0; border-bottom: 1px solid var(--line); }
section { flex: 1; overflow: auto; overscroll-behavior: contain; padding: 10px; }
section > * + *, details > * + * { margin-top: 8px; }
:where(h2, p, ol, ul, pre, figure) { margin: 0; padding: 0; list-style: none; font-size: inherit; }
:where(button, select, textarea) {
  max-width: 100%;
  padding: 3px 8px;
  border: 1px solid var(--line);
  border-radius: 6px;
  background: var(--back);
  color: inherit;
  font: inherit;
}
button, summary { cursor: pointer; }
:focus-visible, .launcher:focus-visible { outline: 2px solid var(--accent); outline-offset: -2px; }
nav button { padding: 6px 8px; border: 0; border-bottom: 2px solid transparent; border-radius: 0; }
nav [aria-pressed=true] { border-color: var(--accent); color: var(--accent); }
label, small, textarea, img { display: block; max-width: 100%; }
textarea { width: 100%; resize: vertical; }
pre, code, textarea, .outline, .element { font: 12px / 1.5 ui-monospace, monospace; }
pre, .outline, .element { white-space: pre-wrap; }
small { font-size: 12px; }
small, .muted, .said { color: var(--muted); }
.said { font-style: italic; }
.problem { color: var(--bad); }
.link, .element { padding: 0; border: 0; border-radius: 2px; background: none; text-align: left; }
.link { color: var(--accent); text-decoration: underline; }
.element:hover { background: var(--line); }
.padded .element { display: block; color: var(--accent); }
.cards > li { padding: 6px 10px; border: 1px solid var(--line); border-radius: 8px; background: var(--card); }
.cards > li + li, .rows > li + li, .rows .rows { margin-top: 6px; }
.rows { padding-left: 10px; border-left: 2px solid var(--line); }
[data-status] { color: var(--muted); font-size: 12px; font-weight: 600; }
[data-status=done], [data-status=agreed] { color: light-dark(#166534, #86efac); }
[data-status=waiting], [data-status=unconfirmed], [data-status=warning] { color: light-dark(#92400e, #fcd34d); }
[data-status^=fail], [data-status=denied], [data-status=refused] { color: var(--bad); }
`;
