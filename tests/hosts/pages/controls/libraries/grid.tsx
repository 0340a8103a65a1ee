import { AllCommunityModule, ModuleRegistry } from "ag-grid-community";
import { AgGridReact } from "ag-grid-react";
import { MANY, useAppState } from "../app-state.js";

ModuleRegistry.registerModules([AllCommunityModule]);
const rows = MANY.map((depot, at) => ({ depot, stock: 1000 + at }));
const columns = [{ field: "depot" }, { field: "stock", editable: true }];

export function Grid() {
  const [, setLast] = useAppState("");
  return (
    <div style={{ height: 300 }}>
      <AgGridReact
        rowData={rows}
        columnDefs={columns}
        onCellValueChanged={({ data }) => setLast(`${data.depot}: ${data.stock}`)}
        onSortChanged={({ columns: [column] }) => setLast(`${column.getColId()} ${column.getSort()}`)}
      />
    </div>
  );
}
