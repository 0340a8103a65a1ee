import { type ReactNode, useState } from "react";
import type { ToolCallProps } from "../../hooks/tool-looks.js";
import { Button } from "../controls/button.js";
import { fieldKeys, isRepeatClick } from "../controls/keys.js";
import { useLabels } from "../labels/labels.js";
import { useFocusComposer } from "../root/chat-refs.js";
import { toolLabels } from "./labels.js";

export function ApprovalButtons({ call, canApprove }: { call: ToolCallProps; canApprove: boolean }): ReactNode {
  const labels = useLabels(toolLabels);
  const focusComposer = useFocusComposer();
  const [reason, setReason] = useState("");

  function answer(approved: boolean): void {
    focusComposer();
    void (approved ? call.approve() : call.deny(reason.trim() || undefined));
  }

  return (
    <div className="sl-approval sl-buttons">
      <input
        className="sl-field"
        aria-label={labels.denyReason}
        placeholder={labels.denyReason}
        value={reason}
        onChange={(event) => setReason(event.target.value)}
        onKeyDown={fieldKeys(() => reason.trim() && answer(false))}
      />
      <div className="sl-buttons">
        <Button onClick={(event) => isRepeatClick(event) || answer(false)}>{labels.deny}</Button>
        {canApprove && (
          <Button className="sl-primary" onClick={(event) => isRepeatClick(event) || answer(true)}>
            {labels.approve}
          </Button>
        )}
      </div>
    </div>
  );
}
