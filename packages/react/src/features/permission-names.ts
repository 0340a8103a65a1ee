import { PLAN_TOPIC } from "#client/page/actions/plan";
import { useLabels } from "../components/labels/labels.js";
import { permissionLabels } from "../page/permission-labels.js";

/** What the kit's own features call their standing permissions, by topic. */
export function usePermissionNames(): Map<string, string> {
  const labels = useLabels(permissionLabels);
  return new Map([
    ["page", labels.permissionPage],
    ["diagnostics", labels.permissionDiagnostics],
    [PLAN_TOPIC, labels.permissionActions],
  ]);
}
