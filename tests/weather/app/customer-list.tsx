import { useRef, useState } from "react";
import { api } from "./api.js";
import { habits } from "./habits.js";
import { Loading } from "./loading.js";
import { showError, showSuccess } from "./notices.js";
import { Link } from "./router.js";

export function CustomerList({ first }) {
  const [list, setList] = useState(first);
  const [search, setSearch] = useState("");
  const [selected, setSelected] = useState([]);
  const [isLoading, setLoading] = useState(false);
  const debounce = useRef();
  const latest = useRef({ query: "" });
  const { customers, query } = list;

  async function load(query) {
    const request = { query };
    latest.current = request;
    setLoading(true);
    const found = await api("GET", `/customers?q=${encodeURIComponent(query)}`);
    if (latest.current !== request) return;
    setList(found);
    setLoading(false);
  }

  function onSearch({ target: { value } }) {
    setSearch(value);
    clearTimeout(debounce.current);
    if (habits.debounceMs === 0) load(value);
    else debounce.current = setTimeout(() => load(value), habits.debounceMs);
  }

  async function archive() {
    try {
      await api("POST", "/customers/archive", { ids: selected });
      showSuccess(`${selected.length} archived`);
      setSelected([]);
      await load(latest.current.query);
    } catch (error) {
      showError(error);
    }
  }

  const toggle = (id) => setSelected(selected.includes(id) ? selected.filter((one) => one !== id) : [...selected, id]);
  return (
    <section>
      <h1>{query ? `Results for “${query}”` : "All customers"}</h1>
      <label>
        Search <input type="search" value={search} onChange={onSearch} />
      </label>
      <button type="button" disabled={selected.length === 0} onClick={archive}>
        Archive
      </button>
      <table aria-busy={isLoading && habits.loadingSign === "aria-busy"}>
        <thead>
          <tr>
            <th>
              <input
                type="checkbox"
                aria-label="Select all"
                checked={customers.length > 0 && customers.every(({ id }) => selected.includes(id))}
                onChange={({ target }) => setSelected(target.checked ? customers.map(({ id }) => id) : [])}
              />
            </th>
            <th>Name</th>
            <th>City</th>
          </tr>
        </thead>
        <tbody>
          {customers.map(({ id, name, city }) => (
            <tr key={id}>
              <td>
                <input
                  type="checkbox"
                  aria-label={`Select ${name}`}
                  checked={selected.includes(id)}
                  onChange={() => toggle(id)}
                />
              </td>
              <td>
                <Link to={`/customers/${id}`}>{name}</Link>
              </td>
              <td>{city}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {isLoading && <Loading />}
    </section>
  );
}
