export const STYLE = `
:root { color-scheme: light; font: 15px/1.45 system-ui, sans-serif; color: #1f2328; background: #fff; }
body { max-width: 1100px; margin: 0 auto; padding: 20px 16px 48px; }
h1 { font-size: 1.6rem; margin: 0; }
h2 { font-size: 1.25rem; margin: 36px 0 12px; padding-top: 16px; border-top: 1px solid #d0d7de; }
section:first-of-type h2 { margin-top: 20px; }
h3 { font-size: 1rem; margin: 0; overflow-wrap: anywhere; }
h4 { font-size: .85rem; margin: 0; color: #57606a; font-weight: 500; }
p { margin: 6px 0; }
header p, small, .aside, figcaption p { color: #57606a; font-size: .87rem; font-weight: 400; overflow-wrap: anywhere; }
figcaption p { margin: 2px 0 6px; }
figure { margin: 22px 0 0; min-width: 0; }
.banner { padding: 8px 12px; border-radius: 6px; background: #fff8c5; color: #1f2328; }
.cards, .pair { display: grid; gap: 0 28px; grid-template-columns: repeat(auto-fit, minmax(min(100%, 400px), 1fr)); }
.cards { gap: 14px; }
.card { padding: 14px 16px; border: 1px solid #d0d7de; border-radius: 8px; background: #f6f8fa; min-width: 0; overflow-wrap: anywhere; }
.wide { grid-column: 1 / -1; }
.periods { display: grid; gap: 8px 18px; grid-template-columns: repeat(auto-fit, minmax(88px, 1fr)); margin-top: 8px; font-size: .87rem; }
.big { display: block; font-size: 1.9rem; line-height: 1.15; color: #0550ae; }
.big.enough { color: #1a7f37; }
.big.filling { color: #9a6700; }
.big.full { color: #cf222e; }
.good { color: #1a7f37; }
.bad, .banner.bad { color: #cf222e; font-weight: 600; }
.notes { margin: 6px 0; padding-left: 20px; font-size: .93rem; overflow-wrap: anywhere; }
.scroll { overflow-x: auto; }
.stages { max-width: 480px; }
details { margin-top: 16px; }
summary { font-weight: 600; cursor: pointer; }
table { width: 100%; border-collapse: collapse; font-size: .87rem; font-variant-numeric: tabular-nums; }
th, td { padding: 5px 14px 5px 0; border-bottom: 1px solid #eaeef2; text-align: left; }
th { color: #57606a; font-weight: 500; vertical-align: bottom; }
td { white-space: nowrap; }
span.name { display: block; max-width: min(26em, 38vw); overflow: hidden; text-overflow: ellipsis; }
td.prose { white-space: normal; overflow-wrap: anywhere; min-width: 12em; }
.number { text-align: right; }
.number + :not(.number) { padding-left: 14px; }
label { color: #57606a; font-size: .87rem; }
select { font: inherit; color: #1f2328; max-width: 75%; margin-left: 4px; padding: 4px 6px; }
.chart svg { display: block; }
`;
