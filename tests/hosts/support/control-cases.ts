// A case: a control in pages/controls/libraries, a plan, and the app's state after it.
// A step's `ref` and `to` are written as the text that follows the reference in the outline.
import { choose, click, fill, press } from "#support/browser/page-actions";

const drag = (ref, to) => ({ action: "drag", ref, to });
const MILLS = "Harbour Mills";
const supplier = [choose("Supplier", MILLS)];
const clickAt = (name, at) => ({ action: "click", name, at });
const day = (number) => `gridcell "(?:March )?${number}\\b`;
export const tick = (row) => ({ action: "click", role: "checkbox", in: row });
const LETTER = "Dear Ada,\nThe goods (3 boxes) left today.";

/** `undoes` marks those that Undo must bring back to the state before. */
const works = (title, control, steps, state, undoes = false) => ({ title, control, steps, state, undoes });

export const WORKING = [
  works("a text field", "html/Text", [fill("Customer", "Zoë O'Neil")], "Zoë O'Neil", true),
  works("a text area", "html/Notes", [fill("Notes", LETTER)], LETTER),
  works("a date", "html/Day", [fill("Due", "2031-03-14")], "2031-03-14", true),
  works("a range", "html/Range", [fill("Volume", "70")], "70"),
  works("a select", "html/Select", supplier, MILLS, true),
  works("radio buttons", "html/Radios", [choose("Delivery", "Courier")], "Courier", true),
  works("Enter in a form", "html/Search", [fill("Search", "mills"), press("Search", "Enter")], "mills"),
  works("a CSS hover menu", "html/HoverMenu", [{ action: "hover", name: "Reports" }, click("Yearly")], "yearly"),
  works("contenteditable", "html/Editable", [fill("Comment", "New")], "New", true),
  works("drag and drop", "html/Board", [drag('"Write report"', '"Finished"')], "Finished"),
  works("nested frames", "html/Frames", [fill("City", "Oslo"), click("Keep")], "Oslo"),
  works("Select", "mui/Select", supplier, MILLS, true),
  works("Autocomplete that asks a server", "mui/Autocomplete", supplier, MILLS, true),
  works("Autocomplete of several", "mui/Tags", supplier, ["Alder Timber", MILLS], true),
  works("Slider", "mui/Slider", [fill("Discount", "65")], 65),
  works("Switch", "mui/Switch", [click("Paid")], true),
  works("Dialog", "mui/Dialog", [click("New invoice"), fill("Amount", "80"), click("Save", "button")], "80"),
  works("DatePicker, typed", "pickers/Day", [fill("Due", "2031-03-14")], "2031-03-14", true),
  works(
    "DatePicker, by calendar",
    "pickers/Calendar",
    [{ action: "click", ref: 'button "Choose date' }, click("14")],
    "2031-03-14",
  ),
  works("DateTimePicker", "pickers/Moment", [fill("Due", "2031-01-31T15:05")], "2031-01-31 15:05"),
  works("Select", "radix/Select", supplier, MILLS),
  works("a submenu", "radix/Dropdown", [click("Invoice 7"), click("Export"), click("As PDF")], "pdf"),
  works("ContextMenu", "radix/Context", [{ action: "right_click", name: "Invoice 7" }, click("Archive")], "archived"),
  works("Slider", "radix/Slider", [fill("Discount", "65")], [65], true),
  works("Tabs", "radix/Tabs", [click("Paid", "tab")], "Paid"),
  works("a virtual Select", "antd/LongSelect", [choose("Depot", "Depot 60")], "Depot 60", true),
  works("Select with search", "antd/SearchSelect", [choose("Depot", "Depot 250")], "Depot 250"),

  works(
    "Select of several, with one that it has",
    "antd/Tags",
    [choose("Supplier", "Alder Timber"), ...supplier],
    ["Alder Timber", MILLS],
  ),
  works("DatePicker", "antd/Day", [fill("Due", "2031-03-14")], "2031-03-14"),
  works("InputNumber", "antd/Amount", [fill("Amount", "80")], 80),
  works("Slider", "antd/Slider", [fill("Discount", "65")], 65),
  works("Select", "aria/Select", supplier, MILLS),
  works("ComboBox", "aria/ComboBox", supplier, MILLS, true),
  works("DateField", "aria/Moment", [fill("Due", "2031-01-31T15:05")], "2031-01-31T15:05:00", true),
  works("NumberField", "aria/Amount", [fill("Amount", "1200.5")], 1200.5),
  works("Checkbox", "aria/Checkbox", [fill("Paid", "true")], true, true),
  works("Listbox", "headless/Listbox", supplier, MILLS, true),
  works("Combobox", "headless/Combobox", supplier, MILLS),
  works("without search", "select/Plain", supplier, MILLS),
  works("with a server", "select/Async", supplier, MILLS, true),
  works("a palette", "cmdk/Palette", [press("Suppliers", "Control+K"), choose("Go to", MILLS)], MILLS),
  works("in a Radix popover", "cmdk/Combobox", [choose("Depot", "Depot 250")], "Depot 250"),
  works(
    "a dropdown and a modal",
    "bootstrap/Rename",
    [click("More"), click("Rename"), fill("Title", "Q3"), click("Apply")],
    "Q3",
  ),
  works("a phone number", "imask/Phone", [fill("Phone", "5551234567")], "5551234567"),
  works("an amount", "imask/Amount", [fill("Amount", "1200.5")], "1200.5"),
  works("an editor", "tiptap/Editor", [fill("Letter", LETTER)], `<p>${LETTER.replace("\n", "</p><p>")}</p>`, true),
  works("an editor", "lexical/Editor", [fill("Letter", LETTER)], LETTER.replace("\n", "\n\n"), true),
  works("a long text", "codemirror/Editor", [fill("Script", "if (a) {\n  b();\n}")], "if (a) {\n  b();\n}", true),
  works("sorting", "grid/Grid", [click("Stock")], "stock asc"),
  works("a cell", "grid/Grid", [{ action: "fill", ref: '"?1002', value: "7" }], "Depot 3: 7"),
  works(
    "a cell far down, by double click",
    "grid/Grid",
    [
      { action: "scroll", ref: "(tree)?grid", value: "bottom" },
      { action: "double_click", name: "1299" },
      fill("Input Editor", "7"),
      press("Input Editor", "Enter"),
    ],
    "Depot 300: 7",
  ),
  works("a sortable list", "dnd/Sortable", [drag('button "Plan"', 'button "Ship"')], ["Build", "Ship", "Plan"]),
  works("a form", "shoelace/Form", [fill("Customer", "Ada"), click("Paid"), click("Save")], {
    customer: "Ada",
    paid: "on",
  }),
  works("a select", "shoelace/Select", supplier, MILLS),

  ...["radix/Select", "mui/Select", "select/Plain"].flatMap((control) =>
    // With a comma, one choice looks like two.
    ["Harbour Mills North", "Harbour Mills, Leeds"].map((chosen) =>
      works(`an option whose label is part of "${chosen}"`, control, [choose("Supplier", chosen), ...supplier], MILLS),
    ),
  ),
  works("Autocomplete, by fill", "mui/Autocomplete", [fill("Supplier", MILLS)], MILLS),
  works("one section of a date", "pickers/Calendar", [fill("Month", "11")], "2031-11-02"),
  works(
    "the sections of an empty date",
    "pickers/Day",
    [fill("Month", "11"), fill("Day", "02"), fill("Year", "2031")],
    "2031-11-02",
  ),
  works("a German NumberField", "aria/GermanWeight", [fill("Gewicht", "2.375")], 2.375),
  works("a German number", "imask/GermanWeight", [fill("Gewicht", "2.375")], "2.375"),
  works("a date", "imask/Day", [fill("Due", "2030-12-31")], "2030-12-31"),

  works("a list that offers to create", "shadcn/Combobox", supplier, { chosen: MILLS, created: [] }),
  works(
    "the offer to create",
    "shadcn/Combobox",
    [click("Supplier", "combobox"), fill("Search suppliers", "Oak Supplies"), click('Create "Oak Supplies"')],
    { chosen: "Oak Supplies", created: ["Oak Supplies"] },
  ),
  works("a Select whose trigger holds an arrow", "shadcn/Select", supplier, MILLS, true),
  works("checkboxes with no name", "shadcn/Rows", [tick("Ben Okafor"), tick("Eva Novak")], ["Ben Okafor", "Eva Novak"]),
  works("one choice", "select2/Single", supplier, MILLS, true),
  works("several choices", "select2/Several", supplier, ["Alder Timber", MILLS]),
  works("with a server", "select2/Ajax", supplier, MILLS),
  works("autocomplete", "jquery-ui/Autocomplete", supplier, MILLS),
  works("datepicker, typed", "jquery-ui/Day", [fill("Due", "2031-03-14")], "2031-03-14"),
  works("datepicker, by calendar", "jquery-ui/Calendar", [click("14", "link")], "2031-03-14"),
  works("selectmenu", "jquery-ui/Selectmenu", supplier, MILLS, true),
  works("slider", "jquery-ui/Slider", [clickAt("Discount", [0.65, 0.5])], 65),
  works("an editor", "quill/Editor", [fill("Letter", LETTER)], `<p>${LETTER.replace("\n", "</p><p>")}</p>`, true),
  works(
    "bold for some words",
    "quill/Editor",
    [
      { action: "select_text", name: "Letter", value: "by Friday" },
      { action: "click", ref: 'button "[^"]*[Bb]old' },
    ],
    "<p>Please pay <strong>by Friday</strong> at noon.</p>",
  ),

  works("a day", "calendar/Month", [{ action: "click", ref: day(14) }], "New visit 2031-03-14"),
  works("a slot", "calendar/Week", [clickAt("Schedule", [0.67, 0.66])], "New visit 2031-03-13T14:00:00Z"),
  works(
    "an event, to another day",
    "calendar/Month",
    [drag('"[^"]*Stocktake', day(20))],
    "Stocktake 2031-03-20T09:00:00Z",
  ),
  works(
    "an event, to another slot",
    "calendar/Week",
    [{ ...drag('"[^"]*Stocktake', '"Schedule"'), toAt: [0.67, 0.66] }],
    "Stocktake 2031-03-13T14:00:00Z",
  ),
  works("a place", "leaflet/SiteMap", [clickAt("Site map", [0.75, 0.25])], { east: 3, north: 2 }),
  // Chart.js answers in a frame that cannot be traced to the click. If a poll ends just then, only `wait_for` can tell.
  works(
    "a bar",
    "chart/Bars",
    [clickAt("Sales by quarter", [0.64, 0.6]), { action: "wait_for", name: "Showing Q3" }],
    "Q3",
  ),
];

const fails = (title, control, steps, says) => ({ title, control, steps, says, outcome: "failed" });
const getsNoAnswer = (title, control, steps) => ({
  title,
  control,
  steps,
  says: "no reaction",
  outcome: "unconfirmed",
});

/** The app does not take these, and the result must say so. */
export const REFUSED = [
  fails("a field that drops the point", "html/DigitsOnly", [fill("Amount", "1.5")], 'The field shows "15"'),
  fails("a date that is none", "html/Day", [fill("Due", "14 March")], "takes a date such as"),
  fails("a select that springs back", "html/Frozen", supplier, "did not take it"),
  fails("a checkbox that stays off", "html/StuckCheckbox", [click("Paid")], "did not change"),
  getsNoAnswer("a button that wants real input", "html/TrustedOnly", [click("Pay (unpaid)")]),
  fails("a column that takes no drop", "html/Board", [drag('"Write report"', '"Locked"')], "does not take a drop"),
  getsNoAnswer("a button that only ripples", "mui/DeadButton", [click("Submit order")]),
  fails("an Autocomplete that springs back", "mui/FrozenAutocomplete", supplier, "did not take it"),
  fails("an option that is not there", "mui/Select", [choose("Supplier", "Oak")], 'Option: "Juniper Glass"'),
  fails("a day that February lacks", "aria/Moment", [fill("Due", "2031-02-31T15:05")], "did not take"),
  fails("a number past the limit", "antd/Amount", [fill("Amount", "500")], 'The field shows "100.00"'),
  fails("a number that the mask cuts", "imask/Phone", [fill("Phone", "555123456789")], "did not take"),
  fails("a list that springs back", "dnd/Frozen", [drag('button "Plan"', 'button "Ship"')], "nothing moved"),
];

/** The page polls and shows a clock, unless `isQuiet` is added to these. */
export function settingsOf({ control: path }) {
  const [library, control] = path.split("/");
  return { library, control };
}
