import type { ReactNode } from "react";
import { HELP } from "../../shared/help.js";
import { PageHead } from "../page-head.js";

export function Help(): ReactNode {
  return (
    <main className="dashboard">
      <PageHead title="Help" note="how things work" />
      {HELP.map(({ id, title, text }) => (
        <section key={id} id={id} className="card">
          <h2>{title}</h2>
          <p>{text}</p>
        </section>
      ))}
    </main>
  );
}
