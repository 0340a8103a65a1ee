import { useEffect, useRef } from "react";
import { SUPPLIERS, useAppState } from "../app-state.js";

function field(label, props = {}, Tag = "input", clean = (value) => value) {
  return function Field() {
    const [value, setValue] = useAppState(props.type === "range" ? "10" : "");
    const id = label.replace(" ", "-");
    return (
      <>
        <label htmlFor={id}>{label}</label>
        <Tag id={id} {...props} value={value} onChange={(event) => setValue(clean(event.target.value))} />
      </>
    );
  };
}

const options = ["", ...SUPPLIERS].map((name) => <option key={name}>{name}</option>);
export const Text = field("Customer");
export const Notes = field("Notes", {}, "textarea");
export const Day = field("Due", { type: "date" });
export const Range = field("Volume", { type: "range" });
export const Select = field("Supplier", { children: options }, "select");
export const DigitsOnly = field("Amount", {}, "input", (value) => value.replace(/\D/g, ""));
export const Frozen = field("Supplier", { children: options }, "select", () => "");

export function Radios() {
  const [value, setValue] = useAppState("Post");
  return (
    <fieldset>
      <legend>Delivery</legend>
      {["Post", "Courier"].map((name) => (
        <label key={name}>
          <input type="radio" checked={value === name} onChange={() => setValue(name)} /> {name}
        </label>
      ))}
    </fieldset>
  );
}

export function StuckCheckbox() {
  const [value] = useAppState(false);
  return (
    <label>
      <input type="checkbox" checked={value} onChange={() => {}} /> Paid
    </label>
  );
}

export function TrustedOnly() {
  const [value, setValue] = useAppState("unpaid");
  return (
    <button type="button" onClick={(event) => event.isTrusted && setValue("paid")}>
      Pay ({value})
    </button>
  );
}

export function Search() {
  const [sent, setSent] = useAppState("");
  function submit(event) {
    event.preventDefault();
    setSent(new FormData(event.target).get("query"));
  }
  return (
    <form onSubmit={submit}>
      <input name="query" aria-label="Search" />
      <p>Results for {sent}</p>
    </form>
  );
}

export function HoverMenu() {
  const [value, setValue] = useAppState("");
  return (
    <nav>
      <style>{".menu ul { display: none } .menu:hover ul { display: block }"}</style>
      <div className="menu">
        <button type="button">Reports</button>
        <ul>
          <li>
            <button type="button" onClick={() => setValue("yearly")}>
              Yearly
            </button>
          </li>
        </ul>
      </div>
      <p>Report: {value}</p>
    </nav>
  );
}

export function Editable() {
  const [, setValue] = useAppState("Old");
  return (
    // biome-ignore lint/a11y/useSemanticElements: this is the control under test
    <div
      role="textbox"
      tabIndex={0}
      aria-label="Comment"
      contentEditable
      suppressContentEditableWarning
      onInput={(event) => setValue(event.currentTarget.textContent)}
    >
      Old
    </div>
  );
}

export function Board() {
  const [column, setColumn] = useAppState("To do");
  return ["To do", "Finished", "Locked"].map((name) => (
    <section
      key={name}
      aria-label={name}
      style={{ height: 100, border: "1px solid" }}
      onDragOver={(event) => name !== "Locked" && event.preventDefault()}
      onDrop={(event) => event.dataTransfer.getData("text/plain") === "card" && setColumn(name)}
    >
      {column === name && (
        <article draggable onDragStart={(event) => event.dataTransfer.setData("text/plain", "card")}>
          Write report
        </article>
      )}
    </section>
  ));
}

export function Frames() {
  const [, setValue] = useAppState("");
  const outer = useRef(null);
  useEffect(() => {
    window.save = setValue;
    const inner = `<label>City <input id=city></label><button onclick='top.save(city.value);this.after(1)'>Keep</button>`;
    outer.current.srcdoc = `<p>Address</p><iframe title="Inner" srcdoc="${inner}"></iframe>`;
  }, [setValue]);
  return <iframe ref={outer} title="Outer" width="500" height="300" />;
}
