export const STYLE = `
:root {
  color-scheme: light; --paper: #fff; --card: #f6f8fa; --ink: #1f2328; --soft: #57606a; --rule: #c4ccd4; --faint: #eaeef2; --note: #fff8c5;
  --blue: #0969da; --pale: #8cc4f5; --orange: #c4550a; --red: #c5202c; --green: #1a7f37; --purple: #8250df; --grey: #8c959f; --amber: #8a5c00;
  font: 15px/1.45 system-ui, sans-serif; color: var(--ink); background: var(--paper);
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    color-scheme: dark; --paper: #0d1117; --card: #161b22; --ink: #e6edf3; --soft: #a3adb8; --rule: #3d444d; --faint: #21262d; --note: #3a2e0b;
    --blue: #58a6ff; --pale: #3574b8; --orange: #f5a055; --red: #ff8b84; --green: #56d364; --purple: #bc8cff; --grey: #7d8590; --amber: #e3b341;
  }
}
[hidden] { display: none !important; }
body { max-width: 1140px; margin: 0 auto; padding: 14px 16px 48px; overflow-wrap: anywhere; }
h1 { font-size: 1.45rem; margin: 0; }
h2 { font-size: 1.25rem; margin: 0 0 10px; }
h3 { font-size: 1rem; margin: 0; }
p { margin: 6px 0; }
a { color: var(--blue); }
nav { display: flex; flex-wrap: wrap; gap: 4px 18px; margin-top: 6px; }
section, .part { margin-top: 32px; padding-top: 14px; border-top: 1px solid var(--rule); }
#answer, .part + .part { margin-top: 12px; }
summary { cursor: pointer; }
summary h2 { display: inline; }
.aside, .hint, .controls, .query { color: var(--soft); font-size: .87rem; }
figcaption p { margin: 2px 0 4px; }
figure { margin: 20px 0 0; min-width: 0; }
.banner { padding: 6px 12px; border-radius: 6px; background: var(--note); }
.banner.bad, .lead { font-weight: 600; }
.cards, .pair, .columns { display: grid; gap: 12px 28px; grid-template-columns: repeat(auto-fit, minmax(min(100%, 420px), 1fr)); }
.cards, .columns { grid-template-columns: repeat(auto-fit, minmax(min(100%, 300px), 1fr)); }
.cards { gap: 12px; }
.columns { margin-top: 14px; }
.card { padding: 12px 14px; border: 1px solid var(--rule); border-radius: 8px; background: var(--card); min-width: 0; }
.card h3 { font-size: 1.2rem; }
.enough { color: var(--green); }
.filling { color: var(--amber); }
.full { color: var(--red); }
.plans { display: flex; flex-wrap: wrap; gap: 4px 22px; margin: 0; }
dt { color: var(--soft); font-size: .8rem; }
dd { margin: 0; font-size: 1.4rem; font-weight: 600; line-height: 1.2; }
.notes { margin: 6px 0; padding-left: 20px; }
button, input, select { font: inherit; color: var(--ink); background: var(--paper); border: 1px solid var(--grey); border-radius: 5px; padding: 3px 8px; min-height: 26px; box-sizing: border-box; }
button { cursor: pointer; white-space: nowrap; }
:focus-visible { outline: 2px solid var(--blue); outline-offset: 1px; }
.explorer { margin-top: 20px; scroll-margin-top: 10px; }
h2 + .explorer { margin-top: 0; }
.picker, .controls { display: flex; flex-wrap: wrap; align-items: center; gap: 6px 8px; }
.picker { gap: 8px 18px; padding: 8px 12px; border-radius: 8px; background: var(--card); }
.picker label { display: flex; align-items: center; gap: 8px; min-width: 0; white-space: nowrap; }
.picker select, .picker input { min-width: 0; max-width: 40em; text-overflow: ellipsis; }
.controls { margin-top: 6px; justify-content: flex-end; }
.controls > :first-child { margin-right: auto; }
.zoom { white-space: nowrap; }
.controls input { width: 9em; }
.legend { display: flex; flex-wrap: wrap; gap: 0 14px; margin: 0; padding: 0; list-style: none; }
.legend i { display: inline-block; width: 16px; margin-right: 5px; vertical-align: middle; border-top: 2px solid; }
.legend .dashed, .legend .rule { border-top-style: dashed; }
.legend .points { width: 0; border: 4px solid; border-radius: 50%; }
.legend .band, .legend .bar { border-top-width: 10px; }
.legend .band { opacity: .25; }
.frame { position: relative; touch-action: pan-y pinch-zoom; user-select: none; }
.canvas svg { display: block; max-width: 100%; height: auto; }
.cursor { position: absolute; top: 4px; bottom: 22px; border-left: 1px solid var(--soft); pointer-events: none; }
.tooltip { position: absolute; top: 6px; width: max-content; max-width: min(28em, 75%); font-size: .8rem; white-space: pre-line; pointer-events: none; }
.tooltip:not(:empty) { padding: 5px 8px; border: 1px solid var(--rule); border-radius: 6px; background: var(--paper); }
.gaps:empty { display: none; }
.query summary { padding: 3px 0; }
pre { margin: 4px 0; padding: 8px; border-radius: 6px; background: var(--card); white-space: pre-wrap; font-size: .8rem; }
table { width: 100%; border-collapse: collapse; font-size: .87rem; font-variant-numeric: tabular-nums; }
th, td { padding: 4px 12px 4px 0; border-bottom: 1px solid var(--faint); text-align: left; overflow-wrap: normal; }
th { vertical-align: bottom; }
th button { padding: 0; border: 0; background: none; color: var(--soft); text-align: inherit; white-space: normal; }
th[aria-sort=ascending] button::after { content: "\\a0▲"; font-size: .7em; }
th[aria-sort=descending] button::after { content: "\\a0▼"; font-size: .7em; }
td.long { overflow-wrap: anywhere; min-width: 9em; }
td.number { white-space: nowrap; }
.number { text-align: right; }
.number + :not(.number) { padding-left: 10px; }
/* On a phone each row of a wide table is a small card, so that nothing is cut off. */
@media screen and (max-width: 760px) {
  .hint { display: none; }
  th, td { padding-right: 6px; }
  table:has(th:nth-child(5), td.long) {
    & thead tr { display: flex; flex-wrap: wrap; column-gap: 12px; border-bottom: 1px solid var(--rule); }
    & thead tr::before { content: "Sort by"; align-self: center; }
    & th button { text-decoration: underline; }
    & tbody tr { display: grid; gap: 2px 10px; grid-template-columns: repeat(3, minmax(0, 1fr)); padding: 6px 0; border-bottom: 1px solid var(--rule); }
    & :is(th, td) { padding: 0; border: 0; text-align: left; white-space: normal; overflow-wrap: anywhere; }
    & td::before { content: attr(data-heading); display: block; color: var(--soft); font-size: .75rem; }
    & td.long { grid-column: 1 / -1; }
  }
}
@page { margin: 14mm; }
@media print {
  :root { font-size: 11px; }
  body { max-width: none; padding: 0; }
  nav, .picker, .hint, .controls button, .controls input, .query:not([open]), .part:not([open]), .cursor, .tooltip { display: none; }
  figure, .card, tr { break-inside: avoid; }
  h2, figcaption { break-after: avoid; }
  a { color: inherit; text-decoration: none; }
}
`;
