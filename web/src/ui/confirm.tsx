import type { ReactNode } from 'react';
import { Button } from './button.tsx';
import { Dialog } from './dialog.tsx';

type ConfirmProps = { title: string; action: string; onConfirm(): void; onClose(): void; children: ReactNode };

export function Confirm({ title, action, onConfirm, onClose, children }: ConfirmProps) {
  function confirm(): void {
    onClose();
    onConfirm();
  }
  return (
    <Dialog title={title} onClose={onClose}>
      <p>{children}</p>
      <div className="row">
        <Button look="danger" onClick={confirm}>
          {action}
        </Button>
        <Button look="quiet" data-first onClick={onClose}>
          Cancel
        </Button>
      </div>
    </Dialog>
  );
}
