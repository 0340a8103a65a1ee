import type { Erased, ToolSchema, Validation } from "./tool.js";

/** zod's issue, where the schema is zod's. `errors` holds the issues of each branch of a union. */
interface Issue {
  path?: readonly Erased[];
  expected?: string;
  errors?: Issue[][];
}

/** Checks a call's parsed arguments. JSON has no dates, so text becomes a `Date` wherever the schema asks for one. */
export async function validateArguments<Args>(schema: ToolSchema<Args>, input: unknown): Promise<Validation<Args>> {
  let revived = false;

  function reviveDates(issues: readonly Issue[], base: readonly Erased[]): void {
    for (const { path = [], expected, errors = [] } of issues) {
      const steps = [...base, ...path];
      for (const branch of errors) reviveDates(branch, steps);
      if (expected !== "date") continue;
      const holder = steps.slice(0, -1).reduce((value, step) => value?.[step], input);
      const text = holder?.[steps.at(-1)];
      if (!isDate(text)) continue;
      holder[steps.at(-1)] = new Date(text);
      revived = true;
    }
  }

  const checked = await schema["~standard"].validate(input);
  reviveDates(checked.issues ?? [], []);
  return revived ? schema["~standard"].validate(input) : checked;
}

/** `Date` alone would read "room 5" as a day in May, and 31 February as one in March. */
function isDate(text: unknown): text is string {
  const day = typeof text === "string" && /^\d{4}-\d\d-\d\d/.exec(text)?.[0];
  return Boolean(day && !Number.isNaN(Date.parse(text)) && new Date(day).toJSON()?.startsWith(day));
}
