const CUSTOMERS = [
  ["Harbour Mills", "Leeds"],
  ["Alder Foods", "Leeds"],
  ["Birch Tools", "Porto"],
  ["Copper Lane", "Porto"],
  ["Delta Paper", "Ghent"],
  ["Ember Glass", "Ghent"],
];

/** The database before any plan has run. */
export function firstCustomers() {
  return CUSTOMERS.map(([name, city], at) => ({
    id: at + 1,
    name,
    city,
    contact: `Buyer ${at + 1}`,
    creditLimit: 100 * (at + 1),
    tier: "Bronze",
    newsletter: at % 2 === 0,
    notes: [],
    archived: false,
  }));
}
