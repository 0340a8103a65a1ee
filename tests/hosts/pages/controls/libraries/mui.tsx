import * as Mui from "@mui/material";
import { useState } from "react";
import { SUPPLIERS, search, useAppState } from "../app-state.js";

export function Select() {
  const [value, setValue] = useAppState("Alder Timber");
  return (
    <Mui.TextField select fullWidth label="Supplier" value={value} onChange={(event) => setValue(event.target.value)}>
      {SUPPLIERS.map((name) => (
        <Mui.MenuItem key={name} value={name}>
          {name}
        </Mui.MenuItem>
      ))}
    </Mui.TextField>
  );
}

const input = (props) => <Mui.TextField {...props} label="Supplier" />;

export function Autocomplete() {
  const [value, setValue] = useAppState(null);
  const [options, setOptions] = useState([]);
  return (
    <Mui.Autocomplete
      options={options}
      value={value}
      onChange={(_, next) => setValue(next)}
      onInputChange={(_, text) => search(text).then(setOptions)}
      renderInput={input}
    />
  );
}

export function Tags() {
  const [value, setValue] = useAppState(["Alder Timber"]);
  return (
    <Mui.Autocomplete
      multiple
      options={SUPPLIERS}
      value={value}
      onChange={(_, next) => setValue(next)}
      renderInput={input}
    />
  );
}

export function FrozenAutocomplete() {
  const [value] = useAppState(null);
  return <Mui.Autocomplete options={SUPPLIERS} value={value} renderInput={input} />;
}

export function Slider() {
  const [value, setValue] = useAppState(20);
  return <Mui.Slider aria-label="Discount" value={value} onChange={(_, next) => setValue(next)} />;
}

export function Switch() {
  const [value, setValue] = useAppState(false);
  return (
    <Mui.FormControlLabel
      label="Paid"
      control={<Mui.Switch checked={value} onChange={(_, next) => setValue(next)} />}
    />
  );
}

export function DeadButton() {
  useAppState("unsent");
  return <Mui.Button>Submit order</Mui.Button>;
}

export function Dialog() {
  const [, setSaved] = useAppState("");
  const [draft, setDraft] = useState();
  function save() {
    setSaved(draft);
    setDraft(undefined);
  }
  return (
    <>
      <Mui.Button onClick={() => setDraft("")}>New invoice</Mui.Button>
      <Mui.Dialog open={draft !== undefined}>
        <Mui.DialogTitle>Invoice</Mui.DialogTitle>
        <Mui.TextField required label="Amount" value={draft ?? ""} onChange={(event) => setDraft(event.target.value)} />
        <Mui.Button onClick={save}>Save</Mui.Button>
      </Mui.Dialog>
    </>
  );
}
