import Chart from "chart.js/auto";
import { widget } from "../widget.js";

const QUARTERS = ["Q1", "Q2", "Q3", "Q4"];
const SALES = '<canvas role="img" aria-label="Sales by quarter" width="600" height="300"></canvas><p>All quarters</p>';

export const Bars = widget(SALES, null, (box, setState) => {
  new Chart(box.firstChild, {
    type: "bar",
    data: { labels: QUARTERS, datasets: [{ label: "Sales", data: [60, 80, 100, 70] }] },
    options: {
      responsive: false,
      onClick(_, [bar]) {
        if (!bar) return;
        box.lastChild.textContent = `Showing ${QUARTERS[bar.index]}`;
        setState(QUARTERS[bar.index]);
      },
    },
  });
});
