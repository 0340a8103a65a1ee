// A random plan whose right outcome is known. Beside each step stands the write that it must cause, if any.
// No two writes of a plan are alike, so that each entry of the server's log belongs to one step at most.
import { firstCustomers } from "./customers.js";
import { randomFor } from "./random.js";

const MAX_STEPS = 10;

const click = (name, role, more) => ({ step: { action: "click", role, name }, ...more });
const fill = (name, value) => ({ step: { action: "fill", name, value: String(value) } });
const active = (app) => app.customers.filter(({ archived }) => !archived);

function change(customer, values) {
  Object.assign(customer, values);
  return { ids: [customer.id], values };
}

function archive(customers) {
  for (const customer of customers) customer.archived = true;
  const write = { ids: customers.map(({ id }) => id).sort(), values: { archived: true } };
  return click("Archive", "button", { write });
}

function search(app, query) {
  app.query = query;
  return { ...fill("Search", query), heading: `Results for “${query}”` };
}

function openList(app) {
  if (!app.open) return [];
  Object.assign(app, { open: undefined, query: "" });
  return [click("Customers", "link", { heading: "All customers" })];
}

/** A task in a record, which is opened first unless it is open. */
const inRecord = (task) => (app, random) => {
  const customer = app.open && !app.open.archived && random.chance(0.3) ? app.open : random.pick(active(app));
  const steps = [];
  if (customer !== app.open) {
    if (!app.open && (app.query || random.chance(0.2))) steps.push(search(app, customer.name.split(" ")[0]));
    steps.push(click(customer.name, "link", { heading: customer.name }));
    app.open = customer;
  }
  return [...steps, ...task(customer, random)];
};

const edit = inRecord((customer, { between, pick }) => {
  const values = { contact: customer.contact, creditLimit: customer.creditLimit };
  const fields = pick([["Contact"], ["Credit limit"], ["Contact", "Credit limit"]]);
  const steps = fields.map((name) => {
    if (name === "Credit limit") {
      values.creditLimit += between(1, 9000) + pick([0, 0.5, 0.375]);
      return fill(name, values.creditLimit);
    }
    values.contact = `${pick(["Ada", "Bo", "Cleo", "Dan"])} ${pick(["Reyes", "Okafor", "Lind", "Sato"])}`;
    return fill(name, values.contact);
  });
  return [...steps, click("Save", "button", { write: change(customer, values) })];
});

const chooseTier = inRecord((customer, { pick }) => {
  const tier = pick(["Bronze", "Silver", "Gold"].filter((one) => one !== customer.tier));
  return [{ step: { action: "choose", name: "Tier", value: tier }, write: change(customer, { tier }) }];
});

const flipSwitch = inRecord((customer) => [
  click("Newsletter", "switch", { write: change(customer, { newsletter: !customer.newsletter }) }),
]);

const addNote = inRecord((customer, { between, chance }) => {
  const note = `Called about order ${between(1000, 9999)}`;
  const write = { ids: [customer.id], values: { note } };
  customer.notes.push(note);
  const enter = { step: { action: "press", name: "New note", value: "Enter" }, write };
  return [fill("New note", note), chance(0.3) ? enter : click("Add note", "button", { write })];
});

const archiveRecord = inRecord((customer) => [archive([customer])]);
const clickDeadButton = inRecord(() => [click("Send reminder", "button", { isDead: true })]);

function archiveCity(app, { pick }) {
  const { city } = pick(active(app));
  const found = active(app).filter((customer) => customer.city === city);
  return [...openList(app), search(app, city), click("Select all", "checkbox"), archive(found)];
}

function archiveRow(app, { pick }) {
  const customer = pick(active(app));
  const steps = openList(app);
  if (app.query) steps.push(search(app, customer.name.split(" ")[0]));
  return [...steps, click(`Select ${customer.name}`, "checkbox"), archive([customer])];
}

const TASKS = [
  edit,
  edit,
  edit,
  archiveCity,
  archiveCity,
  archiveRow,
  archiveRecord,
  chooseTier,
  chooseTier,
  flipSwitch,
  addNote,
  addNote,
  clickDeadButton,
];

function draftPlan(random) {
  const customers = firstCustomers();
  const app = { customers, query: "", open: random.chance(0.6) ? random.pick(customers) : undefined };
  const firstPath = app.open ? `/customers/${app.open.id}` : "/customers";
  const steps = Array.from({ length: random.between(1, 3) }).flatMap(() => random.pick(TASKS)(app, random));
  return { firstPath, steps, endState: customers };
}

export function planFor(seed) {
  const random = randomFor(seed, "plan");
  for (;;) {
    const plan = draftPlan(random);
    const writes = plan.steps.flatMap(({ write }) => (write ? [JSON.stringify(write)] : []));
    if (plan.steps.length >= 2 && plan.steps.length <= MAX_STEPS && new Set(writes).size === writes.length) return plan;
  }
}
