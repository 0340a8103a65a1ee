import { $ } from "../jquery-global.js";
import "jquery-ui/dist/jquery-ui.js";
import "jquery-ui/dist/themes/base/jquery-ui.css";
import { asOptionTags, SUPPLIERS, search } from "../app-state.js";
import { widget } from "../widget.js";

export const Autocomplete = widget(
  '<label for="supplier">Supplier</label> <input id="supplier">',
  null,
  (box, setState) =>
    $("input", box).autocomplete({
      source: ({ term }, respond) => search(term).then(respond),
      select: (_, { item }) => setState(item.value),
    }),
);

export const Day = widget(
  '<label for="due">Due</label> <input id="due" placeholder="mm/dd/yyyy">',
  null,
  (box, setState) => {
    const field = $("input", box).datepicker({ defaultDate: new Date(2031, 2, 2) });
    field.on("change", () => setState($.datepicker.formatDate("yy-mm-dd", field.datepicker("getDate"))));
  },
);

export const Calendar = widget("<div></div>", null, (box, setState) =>
  $("div", box).datepicker({ dateFormat: "yy-mm-dd", defaultDate: "2031-03-02", onSelect: (day) => setState(day) }),
);

export const Selectmenu = widget(
  `<label for="supplier">Supplier</label> <select id="supplier">${asOptionTags(SUPPLIERS)}</select>`,
  "Alder Timber",
  (box, setState) => $("select", box).selectmenu({ change: (_, { item }) => setState(item.value) }),
);

/** It has no role and no value of its own, so only a point on its track can set it. */
export const Slider = widget('<div role="group" aria-label="Discount"></div><p>20%</p>', 20, (box, setState) =>
  $("div", box).slider({
    value: 20,
    step: 5,
    change(_, { value }) {
      $("p", box).text(`${value}%`);
      setState(value);
    },
  }),
);
