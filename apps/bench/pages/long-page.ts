import { readOutline } from "#client/page/outline/outline";
import { capture } from "#client/page/picture/capture";
// Loaded beforehand, so that no time includes a download.
import "#client/page/picture/draw-page";
import "./long-page.css";

export type Layout = keyof typeof LAYOUTS;
export type Reading = keyof typeof READINGS;

declare global {
  interface Window {
    longPage: {
      build(layout: Layout, elements: number): void;
      /** A page that has not changed could be answered from a cache. Resolves once the change is painted. */
      change(): Promise<void>;
      read(reading: Reading): Promise<void>;
    };
  }
}

const CUSTOMERS = ["Alder & Finch", "Northwind Traders", "Okafor Logistics", "Brightwater Foods", "Maison Lefèvre"];
const STATES = ["Paid", "Overdue", "Draft"];

/** A field and a masked address, so that the page is searched for repeats of a secret. */
const HEADER = `<header><b>Orders</b><input type="search" placeholder="Search orders">
  <span data-copilot-mask>dana@example.com</span></header>`;
const FOOTER = `<footer><p>Prices include tax.</p><button class="help">Help</button></footer>`;

function order(at: number): Record<"id" | "customer" | "state" | "date" | "total", string> {
  return {
    id: `A-${10_000 + at}`,
    customer: CUSTOMERS[at % CUSTOMERS.length] as string,
    state: STATES[at % STATES.length] as string,
    date: `2025-0${1 + (at % 9)}-${10 + (at % 19)}`,
    total: `$${100 + ((at * 37) % 900)}.50`,
  };
}

function row(at: number): string {
  const { id, customer, state, date, total } = order(at);
  return `<tr><td><input type="checkbox" aria-label="Select ${id}"></td><td><a href="#${id}">${id}</a></td>
    <td>${customer}</td><td>${date}</td><td><span class="${state}">${state}</span></td><td>${total}</td></tr>`;
}

function card(at: number): string {
  const { id, customer, state, date, total } = order(at);
  return `<article><h3><a href="#${id}">${customer}</a></h3><span class="${state}">${state}</span>
    <p>Order ${id} was placed on <time>${date}</time> and ships from the nearest warehouse.</p>
    <div><b>${total}</b><button>Open</button><button>Archive</button></div></article>`;
}

const COLUMNS = ["", "Order", "Customer", "Date", "State", "Total"].map((title) => `<th>${title}</th>`).join("");

/** Each row and each card is ten elements. */
const LAYOUTS = {
  table: (items: number[]): string =>
    `<table><thead><tr>${COLUMNS}</tr></thead><tbody>${items.map(row).join("")}</tbody></table>`,
  cards: (items: number[]): string => `<div class="grid">${items.map(card).join("")}</div>`,
  feed: (items: number[]): string => `<div class="panel">${items.map(card).join("")}</div>`,
};

const READINGS = {
  picture: async (): Promise<boolean> => (await capture()).blob.size > 10_000,
  outline: async (): Promise<boolean> => /A-1\d{4}/.test(readOutline()),
};

window.longPage = {
  build(layout, elements) {
    const items = Array.from({ length: elements / 10 }, (_, at) => at);
    document.body.innerHTML = `${HEADER}<main>${LAYOUTS[layout](items)}</main>${FOOTER}`;
    const scroller = document.querySelector(".panel") ?? document.documentElement;
    scroller.scrollTop = scroller.scrollHeight / 2;
  },
  async change() {
    (document.querySelector("header b") as Element).insertAdjacentHTML("beforeend", "<i>.</i>");
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  },
  async read(reading) {
    if (!(await READINGS[reading]())) throw new Error(`The ${reading} does not show the page.`);
  },
};
