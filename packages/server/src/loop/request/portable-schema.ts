import { isObject } from "#core/json";

export type Schema = Record<string, unknown>;

const HOLDS_SCHEMAS =
  /^(items|prefixItems|additionalItems|additionalProperties|contains|propertyNames|anyOf|oneOf|allOf|not|if|then|else)$/;
const HOLDS_NAMED_SCHEMAS = /^(properties|patternProperties|dependentSchemas|\$defs|definitions)$/;

/**
 * A tool's JSON Schema as every provider takes it. Anthropic refuses a tuple in draft 7's form, OpenAI an array whose
 * `items` is not an object, and Gemini reads `items` only. The tool's own schema still checks each place of a tuple.
 */
export function portableSchema(schema: Schema): Schema {
  const copy = mapValues(schema, (value, keyword) => {
    if (HOLDS_SCHEMAS.test(keyword)) return Array.isArray(value) ? value.map(convert) : convert(value);
    return HOLDS_NAMED_SCHEMAS.test(keyword) && isObject(value) ? mapValues(value, convert) : value;
  });
  const { items, prefixItems, additionalItems, ...rest } = copy;
  const [places, more] = Array.isArray(items) ? [items, additionalItems] : [prefixItems, items];
  if (!Array.isArray(places)) {
    return [copy.type].flat().includes("array") && !isObject(items) ? { ...copy, items: {} } : copy;
  }
  return {
    ...(more === false && { maxItems: places.length }),
    ...rest,
    ...(places.length > 0 && { prefixItems: places }),
    items: anyOf([...places, more].filter(isObject)),
  };
}

/** Merges the alternatives at the top of a schema, where OpenAI and Anthropic refuse them, into one object. */
export function asOneObject(root: Schema): Schema {
  const { anyOf: _any, oneOf: _one, allOf: _all, $ref: _ref, not: _not, enum: _enum, required: _, ...rest } = root;
  const forms = new Map<string, unknown[]>();
  const requiredBy = new Map<Schema, string[]>();

  /** Collects the branch's properties, and gives the names that it always requires. */
  function visit(branch: unknown): string[] {
    if (!isObject(branch)) return [];
    const seen = requiredBy.get(branch);
    if (seen) return seen;
    // References can form a circle.
    requiredBy.set(branch, []);
    for (const [name, form] of Object.entries(branch.properties ?? {})) {
      forms.set(name, [...(forms.get(name) ?? []), form]);
    }
    const all = [resolve(root, branch.$ref), ...listOf(branch.allOf)].flatMap(visit);
    const common = [branch.anyOf, branch.oneOf].flatMap((choices) => {
      const [first = [], ...others] = listOf(choices).map(visit);
      return first.filter((name) => others.every((names) => names.includes(name)));
    });
    const required = [...new Set([...(listOf(branch.required) as string[]), ...all, ...common])];
    requiredBy.set(branch, required);
    return required;
  }

  const required = visit(root);
  const merged = Object.fromEntries(Array.from(forms, ([name, each]) => [name, anyOf(each)]));
  const properties = { ...merged, ...(rest.properties as Schema) };
  return { ...rest, type: "object", properties, ...(required.length > 0 && { required }) };
}

/** Follows a reference within the schema. One to another document is never fetched. */
function resolve(root: Schema, reference: unknown): unknown {
  if (typeof reference !== "string" || !reference.startsWith("#/")) return undefined;
  const steps = reference.split("/").map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
  return steps.slice(1).reduce<unknown>((value, step) => (value as Schema | undefined)?.[step], root);
}

function anyOf(forms: unknown[]): unknown {
  const distinct = [...new Map(forms.map((form) => [JSON.stringify(form), form])).values()];
  return distinct.length > 1 ? { anyOf: distinct } : (distinct[0] ?? {});
}

function convert(value: unknown): unknown {
  return isObject(value) ? portableSchema(value) : value;
}

function mapValues(fields: Schema, change: (value: unknown, key: string) => unknown): Schema {
  return Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, change(value, key)]));
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
