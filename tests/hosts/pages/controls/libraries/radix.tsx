import * as Radix from "radix-ui";
import { SUPPLIERS, useAppState } from "../app-state.js";

const sheet = { background: "#fff", border: "1px solid" };

export function Select() {
  const [value, setValue] = useAppState("");
  const { Root, Trigger, Value, Portal, Content, Viewport, Item, ItemText } = Radix.Select;
  return (
    <Root value={value} onValueChange={setValue}>
      <Trigger aria-label="Supplier">
        <Value placeholder="Pick one" />
      </Trigger>
      <Portal>
        <Content style={sheet}>
          <Viewport>
            {SUPPLIERS.map((name) => (
              <Item key={name} value={name}>
                <ItemText>{name}</ItemText>
              </Item>
            ))}
          </Viewport>
        </Content>
      </Portal>
    </Root>
  );
}

function menu({ Root, Trigger, Portal, Content, Item, Sub, SubTrigger, SubContent }) {
  return function Menu() {
    const [value, setValue] = useAppState("");
    return (
      <Root>
        <Trigger>Invoice 7</Trigger>
        <p>Last: {value}</p>
        <Portal>
          <Content style={sheet}>
            <Item onSelect={() => setValue("archived")}>Archive</Item>
            <Sub>
              <SubTrigger>Export</SubTrigger>
              <SubContent style={sheet}>
                <Item onSelect={() => setValue("pdf")}>As PDF</Item>
              </SubContent>
            </Sub>
          </Content>
        </Portal>
      </Root>
    );
  };
}

export const Dropdown = menu(Radix.DropdownMenu);
export const Context = menu(Radix.ContextMenu);

export function Slider() {
  const [value, setValue] = useAppState([20]);
  const { Root, Track, Thumb } = Radix.Slider;
  return (
    <Root value={value} onValueChange={setValue} style={{ position: "relative", display: "flex", height: 20 }}>
      <Track />
      <Thumb aria-label="Discount" style={{ ...sheet, display: "block", width: 20, height: 20 }} />
    </Root>
  );
}

export function Tabs() {
  const [value, setValue] = useAppState("Open");
  return (
    <Radix.Tabs.Root value={value} onValueChange={setValue}>
      <Radix.Tabs.List>
        <Radix.Tabs.Trigger value="Open">Open</Radix.Tabs.Trigger>
        <Radix.Tabs.Trigger value="Paid">Paid</Radix.Tabs.Trigger>
      </Radix.Tabs.List>
    </Radix.Tabs.Root>
  );
}
