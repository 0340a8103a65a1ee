import { useMemo } from "react";
import { useLabels } from "../components/labels/labels.js";
import { toolLabels } from "../components/tools/labels.js";

const FIELD_NAME = /^[a-z]\w*(\.\w+)*$/;

/** A field such as "customer.firstName" is put in words. A heading that someone wrote stays as it is. */
export function useHeadings(columns: readonly string[]): string[] {
  const { fieldName } = useLabels(toolLabels);
  return useMemo(
    () => columns.map((name) => (FIELD_NAME.test(name) ? fieldName(name.replaceAll(".", "_")) : name)),
    [columns, fieldName],
  );
}
