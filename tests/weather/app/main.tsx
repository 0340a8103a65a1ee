import { useEffect } from "react";
import { createRoot } from "react-dom/client";
import { trackClicks } from "./analytics.js";
import { addAssistant } from "./assistant.js";
import { CustomerList } from "./customer-list.js";
import { CustomerRecord } from "./customer-record.js";
import { habits } from "./habits.js";
import { LiveStatus } from "./live-status.js";
import { Loading } from "./loading.js";
import { Notices } from "./notices.js";
import { Link, Navigate, useRouter } from "./router.js";

function Page({ data }) {
  return data.customer ? <CustomerRecord {...data} /> : <CustomerList first={data} />;
}

function App() {
  const { page, isLoading, navigate } = useRouter();
  useEffect(() => {
    if (habits.assistantMounts === "last") addAssistant();
  }, []);
  return (
    <Navigate value={navigate}>
      <header>
        <Link to="/customers">Customers</Link>
        <LiveStatus />
      </header>
      <main aria-busy={isLoading && habits.loadingSign === "aria-busy"}>
        {page && <Page key={page.visit} data={page.data} />}
        {isLoading && <Loading />}
      </main>
      <Notices />
    </Navigate>
  );
}

trackClicks();
if (habits.assistantMounts === "first") addAssistant();
createRoot(document.getElementById("root")).render(<App />);
