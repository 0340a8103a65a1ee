import { Command } from "cmdk";
import { Popover } from "radix-ui";
import { useEffect, useState } from "react";
import { MANY, SUPPLIERS, useAppState } from "../app-state.js";

export function Palette() {
  const [value, setValue] = useAppState("");
  const [isOpen, setOpen] = useState(false);
  useEffect(() => {
    const onKey = (event) => event.ctrlKey && event.key === "k" && setOpen(true);
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, []);
  function run(name) {
    setValue(name);
    setOpen(false);
  }
  return (
    <>
      <h1>Suppliers</h1>
      <p>Showing {value}</p>
      {isOpen && (
        <Command label="Go to">
          <Command.Input />
          <Command.List>
            {SUPPLIERS.map((name) => (
              <Command.Item key={name} onSelect={run}>
                {name}
              </Command.Item>
            ))}
          </Command.List>
        </Command>
      )}
    </>
  );
}

export function Combobox() {
  const [value, setValue] = useAppState("");
  const [isOpen, setOpen] = useState(false);
  const [query, setQuery] = useState("");
  function pick(name) {
    setValue(name);
    setOpen(false);
  }
  const found = MANY.filter((name) => name.includes(query)).slice(0, 10);
  return (
    <Popover.Root open={isOpen} onOpenChange={setOpen}>
      <Popover.Trigger role="combobox" aria-label="Depot">
        {value || "Pick one"}
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content style={{ background: "#fff" }}>
          <Command shouldFilter={false}>
            <Command.Input onValueChange={setQuery} />
            <Command.List>
              {found.map((name) => (
                <Command.Item key={name} onSelect={pick}>
                  {name}
                </Command.Item>
              ))}
            </Command.List>
          </Command>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
