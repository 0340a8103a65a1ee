import * as z from "zod/mini";
import { type ActionListener, type ActionRecord, MAX_ACTIONS } from "#core/wire/action-record";
import { idSchema } from "#core/wire/schemas";
import { parseAs } from "../runtime/http/read-json.js";
import type { RuntimeRoute } from "../runtime/runtime-route.js";

const text = z.string();
const optionalText = z.optional(text);

const recordSchema: z.ZodMiniType<ActionRecord> = z.object({
  id: idSchema,
  action: text,
  name: text,
  role: optionalText,
  row: optionalText,
  dialog: optionalText,
  value: optionalText,
  to: optionalText,
  status: z.literal(["done", "failed", "unconfirmed"]),
  allowedBy: z.literal(["person", "chat", "app"]),
  startedBy: z.literal(["model", "person"]),
  time: z.iso.datetime(),
  page: text,
  threadId: idSchema,
  planId: idSchema,
  title: optionalText,
  stepNumber: z.int(),
  rowNumber: z.optional(z.int()),
});

const bodySchema = z.object({ records: z.array(recordSchema).check(z.maxLength(MAX_ACTIONS)) });

/** If the listener throws, the request fails, and the browser sends its records again. */
export function actionRoute(onAction: ActionListener): RuntimeRoute {
  return {
    method: "POST",
    path: "/actions",
    kind: "write",
    async handle({ userId, json }) {
      for (const record of parseAs(bodySchema, await json()).records) await onAction({ ...record, userId });
      return Response.json({});
    },
  };
}
