import addSelect2 from "select2";
import "select2/dist/css/select2.css";
import { asOptionTags, SUPPLIERS } from "../app-state.js";
import { $ } from "../jquery-global.js";
import { widget } from "../widget.js";

addSelect2(window, $);

function select(tag, initial, options) {
  return widget(`<label for="supplier">Supplier</label> ${tag}`, initial, (box, setState) => {
    const field = $("select", box).val(initial);
    field.select2({ width: "300px", ...options }).on("change", () => setState(field.val()));
  });
}

const ajax = {
  url: new URL("../suppliers.json", import.meta.url).href,
  delay: 250,
  processResults: (names, { term }) => ({
    results: names.filter((name) => name.toLowerCase().includes(term.toLowerCase())).map((id) => ({ id, text: id })),
  }),
};

export const Single = select(`<select id="supplier">${asOptionTags(SUPPLIERS)}</select>`, "Alder Timber");
export const Several = select(`<select id="supplier" multiple>${asOptionTags(SUPPLIERS)}</select>`, ["Alder Timber"]);
export const Ajax = select('<select id="supplier"></select>', null, { ajax, minimumInputLength: 2 });
