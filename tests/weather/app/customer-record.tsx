import { useState } from "react";
import { api } from "./api.js";
import { habits } from "./habits.js";
import { showError, showSuccess } from "./notices.js";
import { Link } from "./router.js";

/** Sends a write, and knows whether it is on its way. */
function useWrite() {
  const [isPending, setPending] = useState(false);
  async function write(method, path, body, { onSuccess, onError }) {
    setPending(true);
    try {
      const answer = await api(method, path, body);
      onSuccess?.(answer);
    } catch (error) {
      onError?.();
      showError(error);
    }
    setPending(false);
  }
  return [write, isPending && habits.disablesWhilePending];
}

function Details({ customer, path }) {
  const [saved, setSaved] = useState({ contact: customer.contact, creditLimit: customer.creditLimit });
  const [draft, setDraft] = useState(saved);
  const [write, isDisabled] = useWrite();
  const field = (name) => ({
    value: draft[name],
    onChange: ({ target }) => setDraft({ ...draft, [name]: target.value }),
  });

  function save(event) {
    event.preventDefault();
    const values = { contact: draft.contact, creditLimit: Number(draft.creditLimit) };
    function showSaved() {
      setSaved(values);
      showSuccess("Saved");
    }
    function rollBack() {
      setSaved(saved);
      setDraft(saved);
    }
    if (habits.savesOptimistically) showSaved();
    write("PUT", path, values, habits.savesOptimistically ? { onError: rollBack } : { onSuccess: showSaved });
  }

  return (
    <form onSubmit={save}>
      <p>{`${saved.contact} may order for up to ${saved.creditLimit}.`}</p>
      <label>
        Contact <input {...field("contact")} />
      </label>
      <label>
        Credit limit <input type="number" step="any" {...field("creditLimit")} />
      </label>
      <button type="submit" disabled={isDisabled && !habits.savesOptimistically}>
        Save
      </button>
    </form>
  );
}

function Tier({ customer, path }) {
  const [tier, setTier] = useState(customer.tier);
  const [write, isDisabled] = useWrite();
  function change({ target: { value } }) {
    setTier(value);
    write(
      "PATCH",
      path,
      { tier: value },
      { onSuccess: () => showSuccess("Tier changed"), onError: () => setTier(tier) },
    );
  }
  return (
    <p>
      <label htmlFor="tier">Tier</label>
      <select id="tier" value={tier} disabled={isDisabled} onChange={change}>
        <option>Bronze</option>
        <option>Silver</option>
        <option>Gold</option>
      </select>
    </p>
  );
}

function Newsletter({ customer, path }) {
  const [isOn, setOn] = useState(customer.newsletter);
  const [write, isDisabled] = useWrite();
  const flip = () => write("PATCH", path, { newsletter: !isOn }, { onSuccess: ({ newsletter }) => setOn(newsletter) });
  return (
    <button type="button" role="switch" aria-checked={isOn} disabled={isDisabled} onClick={flip}>
      <span aria-hidden="true">{isOn ? "●" : "○"}</span> Newsletter
    </button>
  );
}

function Notes({ customer, path }) {
  const [notes, setNotes] = useState(customer.notes);
  const [text, setText] = useState("");
  const [write, isDisabled] = useWrite();
  function add(event) {
    event.preventDefault();
    function onSuccess(answer) {
      setNotes(answer.notes);
      setText("");
    }
    write("POST", `${path}/notes`, { note: text }, { onSuccess });
  }
  return (
    <form onSubmit={add}>
      <label>
        New note <input required value={text} onChange={({ target }) => setText(target.value)} />
      </label>
      <button type="submit" disabled={isDisabled}>
        Add note
      </button>
      <ul>
        {notes.map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
    </form>
  );
}

function Archive({ customer }) {
  const [isArchived, setArchived] = useState(customer.archived);
  const [write, isDisabled] = useWrite();
  const archive = () =>
    write("POST", "/customers/archive", { ids: [customer.id] }, { onSuccess: () => setArchived(true) });
  if (isArchived) return <p>This customer is archived.</p>;
  return (
    <button type="button" disabled={isDisabled} onClick={archive}>
      Archive
    </button>
  );
}

export function CustomerRecord({ customer, customers }) {
  const record = { customer, path: `/customers/${customer.id}` };
  return (
    <div className="record">
      <nav aria-label="Other customers">
        {customers.map(({ id, name }) => (
          <Link key={id} to={`/customers/${id}`}>
            {name}
          </Link>
        ))}
      </nav>
      <section>
        <h1>{customer.name}</h1>
        <Details {...record} />
        <Tier {...record} />
        <Newsletter {...record} />
        <Notes {...record} />
        {/* The dead button. */}
        <button type="button">Send reminder</button>
        <Archive {...record} />
      </section>
    </div>
  );
}
