import { type ReactNode, useState } from "react";
import type { ToolCallProps } from "../../hooks/use-tool-call.js";
import { Button } from "../button.js";
import { fieldKeys, focusComposer, isRepeatClick } from "../keys.js";
import { useLabels } from "../labels.js";
import { toolLabels } from "./labels.js";

export function Approval({ call, canApprove }: { call: ToolCallProps; canApprove: boolean }): ReactNode {
  const labels = useLabels(toolLabels);
  const [reason, setReason] = useState("");

  function answer(from: Element, approved: boolean): void {
    focusComposer(from);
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
        onKeyDown={(event) => fieldKeys(() => reason.trim() && answer(event.currentTarget, false))(event)}
      />
      <div className="sl-buttons">
        <Button onClick={(event) => isRepeatClick(event) || answer(event.currentTarget, false)}>{labels.deny}</Button>
        {canApprove && (
          <Button className="sl-primary" onClick={(event) => isRepeatClick(event) || answer(event.currentTarget, true)}>
            {labels.approve}
          </Button>
        )}
      </div>
    </div>
  );
}
