// A dashboard of about 3,000 elements with everything that is hard to capture. It imports nothing from Sightline,
// so that a benchmark can give the same page to any library.
import { wedgeFont } from "./wedge-font.js";

const STYLES = `
  body { margin: 0; font: 14px/1.4 sans-serif; color: oklch(0.25 0.02 260); background: oklch(0.97 0.01 260) }
  .top { position: fixed; inset: 0 0 auto; height: 52px; z-index: 3; display: flex; gap: 24px; align-items: center;
    padding: 0 24px; color: white; background: oklch(0.42 0.16 265) }
  .brand { font: 32px/1 Wedge, serif }
  .top a { color: inherit }
  .layout { display: grid; grid-template-columns: 200px 1fr; gap: 16px; padding: 68px 16px 16px; align-items: start }
  .side { position: sticky; top: 68px; margin: 0; padding: 8px; list-style: none; border-radius: 10px;
    background: color-mix(in oklab, oklch(0.6 0.2 265) 18%, white) }
  .side li { padding: 6px 10px }
  .side li::before { content: "▸ "; color: color(display-p3 0.8 0.2 0.3) }
  main { display: grid; grid-template-columns: repeat(4, 1fr); gap: 16px }
  .card { padding: 14px; border-radius: 10px; background: white; box-shadow: 0 1px 4px #0003; min-width: 0 }
  .card h2 { margin: 0 0 8px; font-size: 15px }
  .half { grid-column: span 2 } .wide { grid-column: span 4 }
  .kpi { color: white; height: 90px } .kpi b { display: block; font-size: 28px }
  form { display: flex; flex-wrap: wrap; gap: 12px; align-items: center }
  .scroller { height: 300px; overflow: auto }
  table { width: 100%; border-collapse: separate; border-spacing: 0 }
  th { position: sticky; top: 0; background: oklch(0.9 0.04 265); text-align: left }
  th, td { padding: 6px 10px; border-bottom: 1px solid #e3e5ea }
  .pill { padding: 2px 8px; border-radius: 99px; background: oklch(0.9 0.09 var(--hue)) }
  dialog { border: 0; border-radius: 12px; padding: 24px; width: 340px }
  dialog::backdrop { background: rgb(15 23 42 / 0.45) }
`;

const KPI_COLORS = [
  "oklch(0.6 0.17 150)",
  "color-mix(in srgb, crimson 70%, navy)",
  "color(srgb 0.85 0.45 0.1)",
  "linear-gradient(120deg, oklch(0.5 0.2 300), oklch(0.6 0.12 220))",
];

const times = (count, html) => Array.from({ length: count }, (_, index) => html(index)).join("");
const wave = (index) => 20 + ((index * 37) % 90);

function row(index) {
  const status = ["Paid", "Shipped", "Refunded"][index % 3];
  return `<tr><td><input type="checkbox" aria-label="Select ${1000 + index}"></td><td><a href="#o">#${1000 + index}</a></td>
    <td>Customer ${(index * 7) % 113}</td><td><span class="pill">${status}</span></td><td>$${wave(index)}.50</td></tr>`;
}

/** Fills the document, scrolled and with its form filled in. Uses no inline style, so a strict policy allows it. */
export async function buildDashboard({ modal = false } = {}) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`@font-face { font-family: Wedge; src: url(${wedgeFont()}) } ${STYLES}`);
  document.adoptedStyleSheets = [sheet];
  document.body.innerHTML = `
    <header class="top"><span class="brand">ACMESHOP</span>${times(4, (i) => `<a href="#s">Section ${i + 1}</a>`)}</header>
    <div class="layout">
      <ul class="side">${times(12, (i) => `<li>Report ${i + 1}</li>`)}</ul>
      <main>
        ${times(8, (i) => `<div class="card kpi">Metric ${i + 1}<b>${wave(i) * 131}</b></div>`)}
        <section class="card half"><h2>Revenue</h2><svg width="460" height="130" role="img" aria-label="Revenue by day">
          <linearGradient id="fade" x2="0" y2="1"><stop stop-color="#4f46e5"/><stop offset="1" stop-color="#a5b4fc"/></linearGradient>
          ${times(30, (i) => `<rect x="${i * 15}" y="${130 - wave(i)}" width="11" height="${wave(i)}" fill="url(#fade)"/>`)}
        </svg></section>
        <section class="card half"><h2>Visits</h2><canvas width="460" height="130"></canvas></section>
        <form class="card wide">
          <label>Name <input name="customer"></label>
          <label>Plan <select><option>Free</option><option>Team</option></select></label>
          <label><input type="checkbox" name="gift"> Gift</label>
          <input type="range" aria-label="Discount"><textarea aria-label="Note" rows="1"></textarea>
          <stock-badge>42 left</stock-badge>
        </form>
        <section class="card wide"><div class="scroller"><table>
          <thead><tr><th></th><th>Order</th><th>Customer</th><th>Status</th><th>Total</th></tr></thead>
          <tbody>${times(300, row)}</tbody>
        </table></div></section>
        ${times(60, (i) => `<article class="card"><h2>Note ${i + 1}</h2><p>Stock for line ${i} was counted.</p></article>`)}
      </main>
    </div>
    <dialog><h2>Refund order #1042?</h2><p>The customer gets $54.50 back.</p><button>Refund</button></dialog>`;

  const all = (selector) => [...document.querySelectorAll(selector)];
  for (const [index, card] of all(".kpi").entries()) card.style.background = KPI_COLORS[index % 4];
  for (const [index, pill] of all(".pill").entries()) pill.style.setProperty("--hue", [150, 250, 30][index % 3]);

  const pen = document.querySelector("canvas").getContext("2d");
  pen.fillStyle = "#14b8a6";
  pen.moveTo(0, 130);
  for (let index = 0; index <= 23; index++) pen.lineTo(index * 20, 130 - wave(index));
  pen.lineTo(460, 130);
  pen.fill();

  const badge = document.querySelector("stock-badge").attachShadow({ mode: "open" });
  const badgeSheet = new CSSStyleSheet();
  badgeSheet.replaceSync("b { display: inline-block; padding: 6px 14px; color: white; background: #be185d }");
  badge.adoptedStyleSheets = [badgeSheet];
  badge.innerHTML = "<b>Stock: <slot></slot></b>";

  const [name, plan, gift, discount, note] = document.forms[0].elements;
  name.value = "Ada Lovelace";
  plan.value = "Team";
  gift.checked = true;
  discount.value = 80;
  note.value = "Leave at the door";

  await document.fonts.load("32px Wedge", "A");
  document.querySelector(".scroller").scrollTop = 900;
  scrollTo(0, 150);
  if (modal) document.querySelector("dialog").showModal();
}
