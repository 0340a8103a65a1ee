import { type ComponentPropsWithoutRef, type MutableRefObject, type ReactNode, useEffect } from "react";

interface DialogProps extends Omit<ComponentPropsWithoutRef<"dialog">, "onClose"> {
  dialog: MutableRefObject<HTMLDialogElement | null>;
  onClose: () => void;
}

/**
 * A modal dialog: the browser puts it above everything, keeps the focus inside and gives it back. Its events stay
 * inside, so that Escape closes nothing else.
 */
export function Dialog({ dialog, onClose, ...props }: DialogProps): ReactNode {
  useEffect(() => {
    if (!dialog.current?.open) dialog.current?.showModal();
  }, [dialog]);
  return (
    <dialog
      {...props}
      ref={dialog}
      data-escape=""
      onClose={(event) => {
        event.stopPropagation();
        onClose();
      }}
      onCancel={(event) => event.stopPropagation()}
      onKeyDown={(event) => {
        event.stopPropagation();
        // Inside a host's dialog the key arrives with its default prevented.
        if (event.key === "Escape") dialog.current?.close();
      }}
    />
  );
}
