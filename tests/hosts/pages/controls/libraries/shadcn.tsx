// Radix and cmdk, put together as apps that use shadcn/ui do.
import { Command } from "cmdk";
import * as Radix from "radix-ui";
import { useState } from "react";
import { SUPPLIERS, useAppState } from "../app-state.js";
import "./shadcn.css";

const PEOPLE = ["Ada Lin", "Ben Okafor", "Cleo Marsh", "Dev Patel", "Eva Novak", "Finn Berg"];

function Tick({ className = "" }) {
  return (
    <svg aria-hidden="true" viewBox="0 0 16 16" className={`lucide lucide-check size-4 ${className}`}>
      <path d="M3 8l3 4 7-8" fill="none" stroke="currentColor" />
    </svg>
  );
}

export function Combobox() {
  const [{ chosen, created }, setState] = useAppState({ chosen: null, created: [] });
  const [isOpen, setOpen] = useState(false);
  const [query, setQuery] = useState("");
  const names = [...SUPPLIERS, ...created];
  function pick(name) {
    setState({ chosen: name, created: names.includes(name) ? created : [...created, name] });
    setOpen(false);
    setQuery("");
  }
  const { Root, Trigger, Portal, Content } = Radix.Popover;
  return (
    <Root open={isOpen} onOpenChange={setOpen}>
      <label htmlFor="supplier">Supplier</label>
      <Trigger id="supplier" role="combobox" className="flex items-center gap-2 border p-2">
        {chosen ?? "Select a supplier…"}
      </Trigger>
      <Portal>
        <Content className="border bg-popover p-2">
          <Command label="Search suppliers">
            <Command.Input placeholder="Search…" value={query} onValueChange={setQuery} />
            <Command.List>
              {names.map((name) => (
                <Command.Item key={name} onSelect={() => pick(name)}>
                  <Tick className={name === chosen ? "" : "opacity-0"} />
                  {name}
                </Command.Item>
              ))}
              {query && !names.includes(query) && (
                <Command.Item forceMount value={`create ${query}`} onSelect={() => pick(query)}>
                  Create "{query}"
                </Command.Item>
              )}
            </Command.List>
          </Command>
        </Content>
      </Portal>
    </Root>
  );
}

export function Select() {
  const [value, setValue] = useAppState("Alder Timber");
  const { Root, Trigger, Value, Portal, Content, Viewport, Item, ItemText, ItemIndicator } = Radix.Select;
  return (
    <Root value={value} onValueChange={setValue}>
      <label htmlFor="supplier">Supplier</label>
      <Trigger id="supplier" className="flex items-center gap-2 border p-2">
        <Value />
        <span>▾</span>
      </Trigger>
      <Portal>
        <Content position="popper" className="border bg-popover p-2">
          <Viewport>
            {SUPPLIERS.map((name) => (
              <Item key={name} value={name}>
                <ItemText>{name}</ItemText>
                <ItemIndicator>✓</ItemIndicator>
              </Item>
            ))}
          </Viewport>
        </Content>
      </Portal>
    </Root>
  );
}

export function Rows() {
  const [ticked, setTicked] = useAppState([]);
  return PEOPLE.map((name) => (
    <div key={name} className="flex items-center gap-2 border-b p-2">
      <div className="flex items-center">
        <Radix.Checkbox.Root
          className="peer size-4 shrink-0 rounded-sm border"
          checked={ticked.includes(name)}
          onCheckedChange={(isOn) => setTicked(isOn ? [...ticked, name] : ticked.filter((one) => one !== name))}
        >
          <Radix.Checkbox.Indicator className="flex items-center">
            <Tick />
          </Radix.Checkbox.Indicator>
        </Radix.Checkbox.Root>
      </div>
      <div className="flex-1 font-medium">{name}</div>
      <div className="text-muted-foreground">Customer</div>
    </div>
  ));
}
