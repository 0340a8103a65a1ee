// One modal of each library, with the same props.
import * as Headless from "@headlessui/react";
import { Dialog as MuiDialog, Drawer as MuiDrawer, Modal as MuiModal } from "@mui/material";
import "@shoelace-style/shoelace/dist/components/dialog/dialog.js";
import "@shoelace-style/shoelace/dist/themes/light.css";
import { Modal as AntModal } from "antd";
import bootstrapCss from "bootstrap/dist/css/bootstrap.css?inline";
import BootstrapModal from "bootstrap/js/dist/modal.js";
import { Dialog as Radix } from "radix-ui";
import { useEffect, useRef } from "react";
import * as Aria from "react-aria-components";
import { createPortal } from "react-dom";

function Native({ open, close, title, children }) {
  const dialog = useRef(null);
  useEffect(() => (open ? dialog.current.showModal() : dialog.current.close()), [open]);
  return (
    <dialog
      className="box"
      ref={dialog}
      aria-label={title}
      closedby="any"
      onClose={(event) => {
        // React bubbles it, to the `onClose` of an MUI dialog around this one.
        event.stopPropagation();
        close();
      }}
    >
      {open && children}
    </dialog>
  );
}

function Bootstrap({ open, close, title, children }) {
  const root = useRef(null);
  useEffect(() => {
    const element = root.current;
    element.addEventListener("hidden.bs.modal", close);
    return () => element.removeEventListener("hidden.bs.modal", close);
  }, [close]);
  useEffect(() => BootstrapModal.getOrCreateInstance(root.current)[open ? "show" : "hide"](), [open]);
  return createPortal(
    <div className="modal" ref={root} tabIndex={-1} title={title}>
      <style>{bootstrapCss}</style>
      <div className="modal-dialog">
        <div className="modal-content">{open && children}</div>
      </div>
    </div>,
    document.body,
  );
}

export const MODALS = {
  native: Native,
  bootstrap: Bootstrap,
  radix: ({ open, close, title, children }) => (
    <Radix.Root open={open} onOpenChange={close}>
      <Radix.Portal>
        <Radix.Overlay className="backdrop" />
        <Radix.Content className="box centred" aria-describedby={undefined}>
          <Radix.Title>{title}</Radix.Title>
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  ),
  mui: ({ open, close, title, children }) => (
    <MuiDialog open={open} onClose={close} fullWidth slotProps={{ paper: { "aria-label": title } }}>
      {children}
    </MuiDialog>
  ),
  "mui-drawer": ({ open, close, children }) => (
    <MuiDrawer open={open} onClose={close} anchor="right">
      {children}
    </MuiDrawer>
  ),
  "mui-bare": ({ open, close, children }) => (
    <MuiModal open={open} onClose={close}>
      <div className="box centred">{children}</div>
    </MuiModal>
  ),
  antd: ({ open, close, title, children }) => (
    <AntModal open={open} onCancel={close} title={title} footer={null}>
      {children}
    </AntModal>
  ),
  headless: ({ open, close, title, children }) => (
    <Headless.Dialog open={open} onClose={close}>
      <Headless.DialogBackdrop className="backdrop" />
      <Headless.DialogPanel className="box centred">
        <Headless.DialogTitle>{title}</Headless.DialogTitle>
        {children}
      </Headless.DialogPanel>
    </Headless.Dialog>
  ),
  aria: ({ open, close, title, children }) => (
    <Aria.ModalOverlay className="backdrop" isOpen={open} onOpenChange={close} isDismissable>
      <Aria.Modal className="box centred">
        <Aria.Dialog aria-label={title}>{children}</Aria.Dialog>
      </Aria.Modal>
    </Aria.ModalOverlay>
  ),
  shoelace: ({ open, close, title, children }) => (
    <sl-dialog open={open} label={title} onsl-after-hide={close}>
      {open && children}
    </sl-dialog>
  ),
};
