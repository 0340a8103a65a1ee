import type { ReactNode } from "react";
import { Navigation } from "./routes.js";

const LOGO = new URL("../favicon.svg", import.meta.url).href;

export function PageHead({ title, note, children }: { title: string; note: string; children?: ReactNode }): ReactNode {
  return (
    <div className="page-head">
      <img src={LOGO} alt="" width={40} height={40} />
      <div>
        <h1>{title}</h1>
        <p>Ember Roasters wholesale · {note}</p>
      </div>
      <Navigation />
      {children}
    </div>
  );
}
