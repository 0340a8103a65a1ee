import type { ReactNode } from "react";
import { usePermissionNames } from "../../features/permission-names.js";
import { Button } from "../controls/button.js";
import { useLabels } from "../labels/labels.js";
import { useThenType } from "../root/chat-refs.js";
import { consentLabels } from "./labels.js";
import { usePermissions } from "./use-permissions.js";

/** What the person has allowed for this chat, each with the way to take it back. */
export function PermissionList(): ReactNode {
  const { topics, withdraw } = usePermissions();
  const labels = useLabels(consentLabels);
  const names = usePermissionNames();
  const thenType = useThenType();
  return topics.map((topic) => {
    const text = labels.allowedInChat(names.get(topic) ?? topic);
    return (
      <div key={topic} className="sl-permission">
        <span>{text}</span>
        <Button aria-description={text} onClick={thenType(() => withdraw(topic))}>
          {labels.withdraw}
        </Button>
      </div>
    );
  });
}
