import Select from "react-select";
import AsyncSelect from "react-select/async";
import { asOptions, SUPPLIERS, search, useAppState } from "../app-state.js";

function select(Control, props) {
  return function Field() {
    const [, setValue] = useAppState(null);
    return <Control aria-label="Supplier" {...props} onChange={(option) => setValue(option?.value ?? null)} />;
  };
}

export const Plain = select(Select, { options: asOptions(SUPPLIERS), isSearchable: false });
export const Async = select(AsyncSelect, { loadOptions: (text) => search(text).then(asOptions), isClearable: true });
