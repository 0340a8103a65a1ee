import * as Ui from "@headlessui/react";
import { useState } from "react";
import { SUPPLIERS, useAppState } from "../app-state.js";

const optionsOf = (Option, names) =>
  names.map((name) => (
    <Option key={name} value={name}>
      {name}
    </Option>
  ));

export function Listbox() {
  const [value, setValue] = useAppState("Alder Timber");
  return (
    <Ui.Field>
      <Ui.Label>Supplier</Ui.Label>
      <Ui.Listbox value={value} onChange={setValue}>
        <Ui.ListboxButton>{value}</Ui.ListboxButton>
        <Ui.ListboxOptions anchor="bottom">{optionsOf(Ui.ListboxOption, SUPPLIERS)}</Ui.ListboxOptions>
      </Ui.Listbox>
    </Ui.Field>
  );
}

export function Combobox() {
  const [value, setValue] = useAppState(null);
  const [query, setQuery] = useState("");
  const found = SUPPLIERS.filter((name) => name.includes(query));
  return (
    <Ui.Combobox value={value} onChange={setValue}>
      <Ui.ComboboxInput aria-label="Supplier" onChange={(event) => setQuery(event.target.value)} />
      <Ui.ComboboxOptions anchor="bottom">{optionsOf(Ui.ComboboxOption, found)}</Ui.ComboboxOptions>
    </Ui.Combobox>
  );
}
