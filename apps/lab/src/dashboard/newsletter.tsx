import { type ReactNode, useEffect, useState } from "react";
import { useSharedState } from "sightline/react";
import { z } from "zod";

const schema = z.object({ subject: z.string().max(80), text: z.string(), offer: z.string().max(120) });

/** Shared state lasts only while it is mounted, so the app keeps the draft for the person's return. */
function savedDraft(): z.infer<typeof schema> {
  const saved = sessionStorage.getItem("newsletter");
  return saved ? JSON.parse(saved) : { subject: "News from Ember Roasters", text: "", offer: "" };
}

/** A draft that the person and the copilot both edit. */
export function Newsletter(): ReactNode {
  const [initial] = useState(savedDraft);
  const [draft, setDraft] = useSharedState("newsletter", {
    description: "This month's newsletter to customers",
    schema,
    initial,
  });
  useEffect(() => sessionStorage.setItem("newsletter", JSON.stringify(draft)), [draft]);
  const bind = (name: keyof typeof draft): { value: string; onChange(event: { target: { value: string } }): void } => ({
    value: draft[name],
    onChange: ({ target }) => setDraft((latest) => ({ ...latest, [name]: target.value })),
  });
  return (
    <section className="card order-form" aria-label="Newsletter">
      <h2>Newsletter</h2>
      <label>
        Subject
        <input maxLength={80} {...bind("subject")} />
      </label>
      <label>
        Offer
        <input maxLength={120} {...bind("offer")} />
      </label>
      <label className="wide">
        Text
        <textarea rows={3} {...bind("text")} />
      </label>
    </section>
  );
}
