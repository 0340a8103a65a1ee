import { Dialog, Slider } from "radix-ui";
import { useRef, useState } from "react";

function paint(canvas) {
  const pen = canvas?.getContext("2d");
  if (!pen) return;
  pen.fillStyle = "#0a0";
  pen.fillRect(10, 10, 120, 30);
}

function Dashboard() {
  return (
    <>
      <h1 className="part">Orders</h1>
      <div className="blue" />
      <canvas className="part" width={200} height={50} ref={paint} />
      <label className="part">
        Customer <input defaultValue="Ada Lovelace" />
      </label>
      <div className="part scroller" ref={(list) => list?.scrollTo(0, 280)}>
        {Array.from({ length: 20 }, (_, at) => `Order ${at} ${"paid ".repeat(at % 7)}`).map((row) => (
          <div key={row}>{row}</div>
        ))}
      </div>
    </>
  );
}

const marked = (text) => `<b class="secret" style="color: #f00; font-size: 18px" data-copilot-mask>${text}</b>`;

function fillShadow(host) {
  if (host && !host.shadowRoot) host.attachShadow({ mode: "open" }).innerHTML = marked("shadow-6021");
}

/** Every secret is red, and nothing else is. */
function Secrets() {
  return (
    <>
      <h1 className="part">Payroll</h1>
      <p className="secret" data-copilot-mask>
        marked-4417
      </p>
      <p className="secret salary">salary-9100</p>
      <label>
        Password <input className="secret" type="password" defaultValue="hunter-2288" />
      </label>
      <label>
        Security code <input className="secret" autoComplete="cc-csc" defaultValue="7391" />
      </label>
      <p>
        Paid with <span className="secret">4242 4242 4242 4242</span>
      </p>
      <div ref={fillShadow} />
      <iframe title="Bank" height={50} srcDoc={marked("framed-3350")} />
    </>
  );
}

const OrderFields = () => (
  <>
    <input aria-label="Order name" />
    <div className="blue" />
  </>
);

function NativeDialog() {
  const dialog = useRef(null);
  return (
    <>
      <button type="button" onClick={() => dialog.current.showModal()}>
        Edit order
      </button>
      <dialog className="modal" ref={dialog}>
        <OrderFields />
      </dialog>
    </>
  );
}

function RadixDialog() {
  return (
    <Dialog.Root>
      <Dialog.Trigger>Edit order</Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className="overlay" />
        <Dialog.Content className="modal" aria-describedby={undefined}>
          <Dialog.Title>Order</Dialog.Title>
          <OrderFields />
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

/** What is saved is React's state, so a value counts only if the app heard of it. */
function Invoice() {
  const [invoice, setInvoice] = useState({
    title: "",
    due: "",
    supplier: "",
    urgent: false,
    note: "",
    terms: "",
    discount: 20,
  });
  const set = (name, value) => setInvoice((old) => ({ ...old, [name]: value }));
  const bind = (name) => ({ value: invoice[name], onChange: ({ target }) => set(name, target.value) });
  const editor = (name) => ({ "aria-label": name, className: "editor", role: "textbox", contentEditable: true });
  const [isSaved, setSaved] = useState(false);

  function save(event) {
    event.preventDefault();
    window.saved = invoice;
    setSaved(true);
  }

  /** As rich text editors do, this one takes a paste over from the browser. */
  function paste(event) {
    event.preventDefault();
    event.currentTarget.textContent = event.clipboardData.getData("text/plain");
    set("terms", event.currentTarget.textContent);
  }

  return (
    <form onSubmit={save}>
      <label>
        Title <input {...bind("title")} />
      </label>
      <label>
        Due <input type="date" {...bind("due")} />
      </label>
      <label>
        Supplier{" "}
        <select {...bind("supplier")}>
          <option value="">None</option>
          <option value="harbour">Harbour Mills</option>
        </select>
      </label>
      <label>
        <input type="checkbox" checked={invoice.urgent} onChange={({ target }) => set("urgent", target.checked)} />
        Urgent
      </label>
      <div {...editor("Note")} onInput={({ target }) => set("note", target.textContent)} />
      <div {...editor("Terms")} onPaste={paste} />
      <Slider.Root
        value={[invoice.discount]}
        onValueChange={([discount]) => set("discount", discount)}
        style={{ position: "relative", display: "flex", width: 200, height: 20 }}
      >
        <Slider.Thumb aria-label="Discount" style={{ display: "block", width: 20, height: 20, border: "1px solid" }} />
      </Slider.Root>
      <button type="submit">Save</button>
      <p role="status">{isSaved && "Invoice saved"}</p>
    </form>
  );
}

/** A form that the browser itself sends, as in an app that is rendered on the server. */
function Notes() {
  const query = new URLSearchParams(location.search);
  return (
    <form method="post" action={`/api/notes${location.search}`}>
      <h1>{query.get("customer")}</h1>
      {query.has("refused") && <p role="alert">Error: a note is required.</p>}
      <label>
        Note <input name="note" />
      </label>
      <button type="submit">Save</button>
    </form>
  );
}

export const VIEWS = {
  notes: Notes,
  dashboard: Dashboard,
  secrets: Secrets,
  native: NativeDialog,
  radix: RadixDialog,
  invoice: Invoice,
};
