import { type ReactNode, useState } from "react";
import type { ToolCallProps } from "../../hooks/tool-looks.js";
import { Button } from "../controls/button.js";
import { fieldKeys } from "../controls/keys.js";
import { useLabels } from "../labels/labels.js";
import { useFocusComposer } from "../root/chat-refs.js";
import { toolLabels } from "./labels.js";

interface AnswerButtonsProps {
  no: string;
  /** Without it the person can only decline. */
  yes?: string;
  onAnswer: (agreed: boolean) => void;
}

export function AnswerButtons({ no, yes, onAnswer }: AnswerButtonsProps): ReactNode {
  return (
    <div className="sl-buttons">
      <Button onClick={() => onAnswer(false)}>{no}</Button>
      {yes !== undefined && (
        <Button className="sl-primary" onClick={() => onAnswer(true)}>
          {yes}
        </Button>
      )}
    </div>
  );
}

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
      <AnswerButtons no={labels.deny} yes={canApprove ? labels.approve : undefined} onAnswer={answer} />
    </div>
  );
}
