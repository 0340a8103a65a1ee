import { AllCommunityModule, ModuleRegistry } from "ag-grid-community";
import { AgGridReact } from "ag-grid-react";

ModuleRegistry.registerModules([AllCommunityModule]);

const rows = Array.from({ length: 2000 }, (_, index) => ({ part: `Part ${index}`, stock: index % 97 }));
const columns = [{ field: "part", filter: true }, { field: "stock" }];

export function App() {
  return (
    <div style={{ height: 300 }}>
      <AgGridReact rowData={rows} columnDefs={columns} />
    </div>
  );
}
