import { Button, Checkbox, Chip, Slider, Switch, Tab, Tabs, TextField } from "@mui/material";
import { AllCommunityModule, ModuleRegistry } from "ag-grid-community";
import { AgGridReact } from "ag-grid-react";
import { Input, Progress, Select, Table, Tag } from "antd";
import { basicSetup, EditorView } from "codemirror";
import { Dialog } from "radix-ui";
import { createRoot } from "react-dom/client";
import { CopilotPopup, CopilotProvider, useScreenshotTool } from "sightline/react";
import "sightline/styles.css";
import { shoot } from "../../../browser/pages/page-dom/main.js";

window.shoot = shoot;
ModuleRegistry.registerModules([AllCommunityModule]);

const fields = ["order", "customer", "city", "status", "total", "note"];
const rows = Array.from({ length: 500 }, (_, key) => ({
  key,
  ...Object.fromEntries(fields.map((field) => [field, `${field} ${key * 37}`])),
}));

function editor(parent) {
  const doc = rows.map(({ order, city }) => `ship("${order}", "${city}");`).join("\n");
  const view = new EditorView({ doc, parent, extensions: [basicSetup, EditorView.theme({ "&": { height: "100%" } })] });
  return () => view.destroy();
}

function Libraries() {
  return (
    <main style={{ display: "grid", grid: "repeat(2, 370px) / repeat(2, 610px)", gap: 20 }}>
      <section id="ag-grid">
        <AgGridReact
          rowData={rows}
          rowSelection={{ mode: "multiRow" }}
          columnDefs={fields.map((field, at) => ({ field, filter: true, pinned: at === 0, width: at ? 200 : 130 }))}
        />
      </section>
      <section id="antd">
        <Select aria-label="Status" showSearch defaultValue="Shipped" options={[{ value: "Shipped" }]} />
        <Input placeholder="Find an order" style={{ width: 200 }} /> <Tag color="green">Paid</Tag>
        <Progress percent={40} />
        <Table
          size="small"
          dataSource={rows.slice(0, 40)}
          pagination={false}
          scroll={{ x: 1200, y: 240 }}
          columns={fields.map((title, at) => ({ title, dataIndex: title, fixed: at === 0 }))}
        />
      </section>
      <section id="mui">
        <Tabs value={1}>
          <Tab label="Orders" />
          <Tab label="Customers" />
        </Tabs>
        <TextField label="Name" defaultValue="Ada Lovelace" margin="normal" />
        <TextField label="Notes" multiline rows={3} defaultValue={rows.map(({ note }) => note).join(" ")} />
        <Slider value={30} />
        <Switch checked /> <Checkbox checked /> <Chip label="New" /> <Button variant="contained">Save</Button>
      </section>
      <section id="codemirror" ref={editor} />
    </main>
  );
}

function Heading() {
  useScreenshotTool();
  return <h1>Orders</h1>;
}

function DialogWithChat() {
  return (
    <CopilotProvider runtimeUrl="/api/copilot">
      <Heading />
      <Dialog.Root defaultOpen>
        <Dialog.Portal>
          <Dialog.Overlay style={{ position: "fixed", inset: 0, background: "#0008" }} />
          <Dialog.Content
            aria-describedby={undefined}
            style={{
              position: "fixed",
              top: "50%",
              left: "40%",
              translate: "-50% -50%",
              padding: 40,
              background: "#fff",
            }}
          >
            <Dialog.Title>Edit the order</Dialog.Title>
            <input aria-label="Customer" defaultValue="Ada Lovelace" />
          </Dialog.Content>
        </Dialog.Portal>
      </Dialog.Root>
      <CopilotPopup defaultOpen />
    </CopilotProvider>
  );
}

createRoot(document.getElementById("root")).render(location.search ? <DialogWithChat /> : <Libraries />);
