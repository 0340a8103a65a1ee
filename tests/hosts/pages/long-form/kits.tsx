import * as Mui from "@mui/material";

function plain({ label, type, options }, value, set) {
  const onChange = ({ target }) => set(type === "checkbox" ? `${target.checked}` : target.value);
  return (
    <div key={label}>
      <label htmlFor={label}>{label}</label>
      {options ? (
        <select id={label} value={value} onChange={onChange}>
          {["", ...options].map((option) => (
            <option key={option}>{option}</option>
          ))}
        </select>
      ) : (
        <input id={label} type={type} value={value} checked={value === "true"} onChange={onChange} />
      )}
    </div>
  );
}

function mui({ label, type, options }, value, set) {
  if (type === "checkbox") {
    const box = <Mui.Checkbox checked={value === "true"} onChange={(_, isOn) => set(`${isOn}`)} />;
    return <Mui.FormControlLabel key={label} label={label} control={box} />;
  }
  return (
    <Mui.TextField
      key={label}
      label={label}
      type={type}
      select={Boolean(options)}
      value={value}
      onChange={({ target }) => set(target.value)}
    >
      {options?.map((option) => (
        <Mui.MenuItem key={option} value={option}>
          {option}
        </Mui.MenuItem>
      ))}
    </Mui.TextField>
  );
}

/** Ways to draw a field. */
export const KITS = { plain, mui };
