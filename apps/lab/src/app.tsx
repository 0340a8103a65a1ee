import { type ReactNode, useState } from "react";
import { browserStorage, CopilotProvider, runtimeStorage } from "sightline/react";
import type { ModelList } from "../server/lab-routes.js";
import { Assistant } from "./copilot/assistant.js";
import { Dashboard } from "./dashboard/dashboard.js";
import { Newsletter } from "./dashboard/newsletter.js";
import { Help } from "./help/help.js";
import { Invoices } from "./invoices/invoices.js";
import { LabBar } from "./lab/lab-bar.js";
import { useSettings } from "./lab/use-settings.js";
import { PageHead } from "./page-head.js";
import { useRoute } from "./routes.js";
import { type Currency, ShopSettings } from "./settings/shop-settings.js";
import { useRequest } from "./use-request.js";

const HISTORY = {
  browser: { runtimeUrl: "/api/copilot", storage: browserStorage({ scope: "lab-user" }) },
  server: { runtimeUrl: "/api/stored-copilot", storage: runtimeStorage() },
};

export function App(): ReactNode {
  const { data: models } = useRequest<ModelList>("/lab/models");
  const [settings, change] = useSettings(models);
  const route = useRoute();
  const [currency, setCurrency] = useState<Currency>("USD");
  return (
    <CopilotProvider {...HISTORY[settings.storage]} model={settings.transport}>
      <LabBar settings={settings} models={models} onChange={change} />
      <div className="workspace">
        {route === "/" && <Dashboard layoutBug={settings.bug === "on"} />}
        {route === "/invoices" && (
          <Invoices currency={currency} hasDockedChat={settings.form === "inline" || settings.form === "custom"} />
        )}
        {route === "/news" && (
          <main className="dashboard">
            <PageHead title="News" note="for customers" />
            <Newsletter />
          </main>
        )}
        {route === "/settings" && <ShopSettings currency={currency} onChange={setCurrency} />}
        {route === "/help" && <Help />}
        <Assistant language={settings.language} form={settings.form} />
      </div>
    </CopilotProvider>
  );
}
