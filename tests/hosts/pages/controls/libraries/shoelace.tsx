import "@shoelace-style/shoelace/dist/themes/light.css";
import "@shoelace-style/shoelace/dist/components/button/button.js";
import "@shoelace-style/shoelace/dist/components/checkbox/checkbox.js";
import "@shoelace-style/shoelace/dist/components/input/input.js";
import "@shoelace-style/shoelace/dist/components/option/option.js";
import "@shoelace-style/shoelace/dist/components/select/select.js";
import { SUPPLIERS, useAppState } from "../app-state.js";

export function Form() {
  const [saved, setSaved] = useAppState(null);
  function submit(event) {
    event.preventDefault();
    setSaved(Object.fromEntries(new FormData(event.target)));
  }
  return (
    <form onSubmit={submit}>
      <sl-input name="customer" label="Customer" />
      <sl-checkbox name="paid">Paid</sl-checkbox>
      <sl-button type="submit">Save</sl-button>
      {saved && <p>Saved</p>}
    </form>
  );
}

export function Select() {
  const [, setValue] = useAppState("");
  return (
    <sl-select label="Supplier" onsl-change={(event) => setValue(SUPPLIERS[event.target.value])}>
      {SUPPLIERS.map((name, at) => (
        <sl-option key={name} value={String(at)}>
          {name}
        </sl-option>
      ))}
    </sl-select>
  );
}
