import * as Aria from "react-aria-components";
import { SUPPLIERS, useAppState } from "../app-state.js";

const list = (
  <Aria.Popover style={{ background: "#fff" }}>
    <Aria.ListBox>
      {SUPPLIERS.map((name) => (
        <Aria.ListBoxItem key={name} id={name}>
          {name}
        </Aria.ListBoxItem>
      ))}
    </Aria.ListBox>
  </Aria.Popover>
);

export function Select() {
  const [value, setValue] = useAppState(null);
  return (
    <Aria.Select selectedKey={value} onSelectionChange={setValue}>
      <Aria.Label>Supplier</Aria.Label>
      <Aria.Button>
        <Aria.SelectValue />
      </Aria.Button>
      {list}
    </Aria.Select>
  );
}

export function ComboBox() {
  const [value, setValue] = useAppState(null);
  return (
    <Aria.ComboBox selectedKey={value} onSelectionChange={setValue}>
      <Aria.Label>Supplier</Aria.Label>
      <Aria.Input />
      {list}
    </Aria.ComboBox>
  );
}

export function Moment() {
  const [, setValue] = useAppState(null);
  return (
    <Aria.DateField granularity="minute" onChange={(moment) => setValue(moment?.toString() ?? null)}>
      <Aria.Label>Due</Aria.Label>
      <Aria.DateInput>{(segment) => <Aria.DateSegment segment={segment} />}</Aria.DateInput>
    </Aria.DateField>
  );
}

export function Amount() {
  const [, setValue] = useAppState(null);
  return (
    <Aria.NumberField onChange={setValue} formatOptions={{ style: "currency", currency: "USD" }}>
      <Aria.Label>Amount</Aria.Label>
      <Aria.Input />
    </Aria.NumberField>
  );
}

export function Checkbox() {
  const [value, setValue] = useAppState(false);
  return (
    <Aria.Checkbox isSelected={value} onChange={setValue}>
      Paid
    </Aria.Checkbox>
  );
}

export function GermanWeight() {
  const [, setValue] = useAppState(null);
  return (
    <Aria.I18nProvider locale="de-DE">
      <Aria.NumberField lang="de" onChange={setValue}>
        <Aria.Label>Gewicht</Aria.Label>
        <Aria.Input />
      </Aria.NumberField>
    </Aria.I18nProvider>
  );
}
