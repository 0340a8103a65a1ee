const lines = (count) => Array.from({ length: count }, (_, at) => `Line ${at} ${"#".repeat(at % 9)}`);
const options = (count) =>
  lines(count)
    .map((line) => `<option>${line}</option>`)
    .join("");
const frame = (html, style = "") =>
  `<iframe style="width:280px;height:110px;border:1px solid;${style}" srcdoc="${html}"></iframe>`;

/** The kinds of thing that pages hold, each for a cell of 300 by 140 pixels. `data-scroll` scrolls an element. */
export const KINDS = {
  "a scrolled text area": `<textarea data-scroll rows="6" cols="30">${lines(40).join("\n")}</textarea>`,
  "a styled text area that wraps": `<textarea data-scroll style="width:240px;height:90px;padding:12px;border:2px solid teal;font:16px/22px serif">${lines(60).join(" ")}</textarea>`,
  "an input scrolled sideways": `<input data-scroll style="font-size:20px" value="${"i".repeat(50)}${"W".repeat(30)}">`,
  "a scrolled list box": `<select data-scroll size="6" style="width:200px">${options(40)}</select>`,
  "a scrolled editor": `<div data-scroll contenteditable style="height:100px;overflow:auto">${lines(20).join("<br>")}</div>`,
  placeholders: `<style>.hint{--tint:blue}.hint::placeholder{color:var(--tint);font-style:italic;font-weight:bold;text-transform:uppercase}</style>
    <input style="font-size:20px" placeholder="Your name"><input class="hint" style="font-size:20px" placeholder="Your town">`,
  "dates and times": `<input type="date" value="2026-03-04"><input type="time" value="13:45"><input type="month" value="2026-03"><input type="date">`,
  "sliders and gauges": `<input type="range" value="80"><progress value="0.3"></progress><meter value="0.7"></meter><input type="color" value="#00aa55">`,
  "ticks and choices": `<input type="checkbox" checked style="accent-color:red"><input type="radio" checked><input type="checkbox" disabled>
    <select><option>One</option><option selected>Second choice</option></select><button disabled>Off</button><input type="submit">`,
  "a chosen file": `<input type="file" data-file> after`,
  "a dark frame with placed text": frame(
    `<body style='background:#123;color:#fff'><b style='position:absolute;top:40px;left:60px;font-size:30px'>Placed</b>`,
  ),
  "a frame with a dark scheme": frame(`<html style='color-scheme:dark'>Night`),
  "a see-through frame": `<div style="background:gold">${frame("<b style='position:fixed;bottom:0'>Fixed</b>", "border:4px solid navy;padding:6px")}</div>`,
  "a frame with a gradient on a short body": frame(`<body style='background:linear-gradient(90deg,navy,gold)'>Short`),
  "a frame in a frame": frame(
    `Outer <iframe frameborder=0 width=150 height=60 srcdoc='<body bgcolor=teal>Inner'></iframe>`,
  ),
  "lists and counters": `<ol start="7" style="margin:0"><li>Seven</li><li value="20">Twenty</li></ol><details open><summary>More</summary>Text</details>`,
  "cut text": `<div style="width:150px;overflow:hidden;white-space:nowrap;text-overflow:ellipsis">${lines(9).join(" ")}</div>
    <div style="display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:2;overflow:hidden">${lines(20).join(" ")}</div>`,
  "a table with a sticky header and column": `<div data-scroll style="height:130px;overflow:auto"><table style="border-spacing:0;white-space:nowrap">
    <thead><tr>${lines(9)
      .map((line) => `<th style="position:sticky;top:0;z-index:1;padding:4px 12px;background:gold">${line}`)
      .join("")}</thead>
    ${lines(20)
      .map((line) => `<tr><th style="position:sticky;left:0;background:#9df">${line}${"<td>Cell".repeat(8)}`)
      .join("")}</table></div>`,
  "a sticky header styled by its panel's variables": `<style>.panel{--gap:30px;--tint:gold}.panel-top{position:sticky;top:0;padding:0 var(--gap);background:var(--tint)}</style>
    <div data-scroll class="panel" style="height:130px;overflow:auto"><div class="panel-top">Header</div>${lines(20).join("<br>")}</div>`,
  "a text area at its start": `<textarea rows="6" cols="30">${lines(60).join(" ")}</textarea>`,
  "a right-to-left panel": `<div data-scroll dir="rtl" style="overflow:auto;white-space:nowrap">${lines(20).join(" ")}</div>`,
  "right-to-left text": `<div dir="rtl"><b>One</b> <input value="Two" size="5"><ul><li>Three</li></ul></div>`,
  "a chat that grows upwards": `<div data-scroll style="display:flex;flex-direction:column-reverse;height:120px;overflow:auto">${lines(
    20,
  )
    .map((line) => `<div>${line}</div>`)
    .join("")}</div>`,
  "a drawing with a symbol and a gradient": `<svg width="0" height="0"><symbol id="star" viewBox="0 0 9 9"><path d="M0 9 4 0 9 9z"/></symbol>
    <linearGradient id="fade"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient></svg>
    <svg width="200" height="100"><use href="#star" width="80" fill="teal"/><rect x="90" width="90" height="60" fill="url(#fade)"/></svg>`,
  "HTML in a drawing": `<svg width="280" height="100"><foreignObject width="200" height="80"><div style="background:gold">A diagram's label</div></foreignObject></svg>`,
  "masks, clips and filters": `<div style="display:flex;gap:9px">${["clip-path:circle(40%)", "mask:linear-gradient(#000,#0000)", "filter:hue-rotate(120deg)", "rotate:30deg"].map((style) => `<i style="width:60px;height:60px;background:red;${style}"></i>`).join("")}</div>`,
  "a formula and ruby": `<math><mfrac><msup><mi>x</mi><mn>2</mn></msup><msqrt><mi>y</mi></msqrt></mfrac></math> <ruby>Base<rt>above</rt></ruby>`,
  "a component with slots and parts": `<style>x-card::part(top){background:gold}</style><x-card><template shadowrootmode="open">
    <style>:host{display:block;border:3px solid navy}::slotted(b){color:teal}</style><div part="top">Top</div><slot></slot></template><b>Slotted</b></x-card>`,
};

export const CELL = { width: 320, height: 160, columns: 4, perPage: 20 };

export function gridOf(cells) {
  const place = (at) =>
    `left:${(at % CELL.columns) * CELL.width}px;top:${Math.floor(at / CELL.columns) * CELL.height}px`;
  return cells
    .map(
      (html, at) => `<div style="position:absolute;${place(at)};width:300px;height:140px;padding:10px">${html}</div>`,
    )
    .join("");
}

/** Runs in the page. */
export function useControls() {
  for (const element of document.querySelectorAll("[data-scroll]")) {
    element.scrollTo(200, 200);
    if (!element.scrollLeft && !element.scrollTop) element.scrollTo(-200, -200);
  }
  for (const input of document.querySelectorAll("[data-file]")) {
    const chosen = new DataTransfer();
    chosen.items.add(new File([""], "quarterly-report.pdf"));
    input.files = chosen.files;
  }
}
