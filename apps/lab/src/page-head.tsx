import type { ReactNode } from "react";
import { Navigation } from "./routes.js";

export function PageHead({ title, note, children }: { title: string; note: string; children?: ReactNode }): ReactNode {
  return (
    <div className="page-head">
      <img src="/favicon.svg" alt="" width={40} height={40} />
      <div>
        <h1>{title}</h1>
        <p>Ember Roasters wholesale · {note}</p>
      </div>
      <Navigation />
      {children}
    </div>
  );
}
