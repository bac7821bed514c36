/** The report's style sheet. Its colours are the app's, and paper always gets the light ones. */
export const STYLE = `
:root{color-scheme:light dark;--canvas:#f7f7f9;--surface:#fff;--sunken:#f2f2f5;--border:#e3e3e9;--text:#191a20;--muted:#5b5e6b;--accent:#4f4bd3;--ok:#13703f;--ok-soft:#e6f6ec;--warn:#7d5a00;--warn-soft:#fdf4d7;--critical:#b9212f;--critical-soft:#fde9ea}
@media screen and (prefers-color-scheme:dark){:root{--canvas:#0f1013;--surface:#17181c;--sunken:#212228;--border:#282a31;--text:#ececf0;--muted:#a0a3b0;--accent:#a5a4ff;--ok:#5fd394;--ok-soft:#14291e;--warn:#e9c45c;--warn-soft:#2c2512;--critical:#ff8f96;--critical-soft:#37191c}}
*{box-sizing:border-box;margin:0;min-width:0}
body{background:var(--canvas);color:var(--text);font:15px/1.5 Inter,system-ui,sans-serif;font-variant-numeric:tabular-nums;overflow-wrap:anywhere}
main{max-width:920px;margin:auto;padding:40px 20px 64px;display:grid;gap:36px}
header,section{display:grid;gap:14px}
header{gap:6px}
h1{font-size:26px;line-height:1.25;letter-spacing:-.02em}
h2{font-size:22px;line-height:1.3;letter-spacing:-.015em}
h3,summary{font-size:15px;font-weight:600}
h3{margin-top:10px}
a{color:var(--accent)}
ul{list-style:none;padding:0}
small,footer,.muted{color:var(--muted);font-size:13px;font-weight:400}
.critical{--tone:var(--critical);--soft:var(--critical-soft)}
.warn{--tone:var(--warn);--soft:var(--warn-soft)}
.ok{--tone:var(--ok);--soft:var(--ok-soft)}
.neutral{--tone:var(--muted);--soft:var(--sunken)}
.card{background:var(--surface);border:1px solid var(--border);border-radius:10px}
.card>li,.card>dl{padding:12px 16px}
.card>li+li,.card>dl+dl{border-top:1px solid var(--border)}
.verdict{display:grid;gap:6px;padding:18px 20px;border-radius:10px;background:var(--soft);border-left:4px solid var(--tone)}
.verdict h2 span{color:var(--tone)}
.finding{font-size:17px}
.note{font-size:14px}
.badge{flex:none;padding:1px 9px;border-radius:99px;background:var(--soft);color:var(--tone);font-size:13px;font-weight:600;white-space:nowrap}
.line{display:flex;gap:12px;align-items:baseline;justify-content:space-between}
table{width:100%;border-collapse:collapse;table-layout:fixed}
th,td{padding:10px 16px;text-align:left;vertical-align:top}
tbody tr{border-top:1px solid var(--border)}
th{font-weight:600}
tbody th{font-weight:400;color:var(--muted)}
th small,td small{display:block}
.range{position:relative;height:4px;max-width:160px;margin:8px 0 4px;border-radius:2px;background:var(--border)}
.range i,.range b{position:absolute;top:0;height:4px;border-radius:2px;background:var(--accent)}
.range i{opacity:.45}
.range b{top:-3px;width:10px;height:10px;margin-left:-5px;border-radius:50%}
dl{display:grid;grid-template-columns:1fr 3fr;gap:2px 32px}
dt{color:var(--muted)}
dd{white-space:pre-wrap}
del,ins{border-radius:3px;padding:0 2px}
del{background:var(--critical-soft);color:var(--critical)}
ins{background:var(--ok-soft);color:var(--ok)}
.prompt{display:grid;gap:6px}
.prompt strong{font-weight:600}
.sides{display:grid;grid-auto-flow:column;grid-auto-columns:1fr;gap:8px 20px}
.answer{display:flex;gap:8px;align-items:baseline;margin-top:3px;padding:3px 8px;border-radius:6px;font-size:14px;background:linear-gradient(90deg,var(--sunken) var(--share),transparent 0);box-shadow:inset 0 0 0 1px var(--border)}
.answer b,.answer em{flex:none;font-weight:600}
.answer span{flex:1}
.answer em{color:var(--tone);font-size:12px;font-style:normal}
summary{cursor:pointer;padding:4px 0}
details>p,details>ul{margin-top:8px}
@media (max-width:600px){main{padding:24px 12px 40px}th,td{padding:8px 6px;font-size:12px}th:first-child{padding:8px 0 8px 10px;width:100px}td small,th small{font-size:11px}dl{grid-template-columns:1fr}.sides{grid-auto-flow:row}.verdict{padding:14px}}
@media print{:root{color-scheme:light}body{background:#fff;font-size:13px;print-color-adjust:exact}main{display:block;padding:0}section,footer{display:block;margin-top:24px}section>*{margin-top:12px}.verdict,.prompt,tr{break-inside:avoid}h3,summary{break-after:avoid}details::details-content{content-visibility:visible}}
`;
