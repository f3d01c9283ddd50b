import { Copy } from 'lucide-react';
import { type ReactNode, useId, useLayoutEffect, useRef, useState } from 'react';
import { explain } from '../../api.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Field } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { toast } from '../../ui/toasts.tsx';

export function Group({ title, lead, children }: { title: string; lead?: ReactNode; children: ReactNode }) {
  const id = useId();
  return (
    <section className="card stack" aria-labelledby={id}>
      <div>
        <h2 id={id}>{title}</h2>
        {lead && <p className="soft small">{lead}</p>}
      </div>
      {children}
    </section>
  );
}

/** A statement, with what can be done about it. */
export function Line({ title, hint, children }: { title: ReactNode; hint?: ReactNode; children?: ReactNode }) {
  return (
    <div className="settings-line">
      <div>
        <div className="settings-label">{title}</div>
        {hint && <p className="small soft">{hint}</p>}
      </div>
      {children}
    </div>
  );
}

type SwitchProps = {
  label: string;
  hint?: ReactNode;
  checked: boolean;
  disabled?: boolean;
  onChange(on: boolean): void;
};

export function Switch({ label, hint, checked, disabled, onChange }: SwitchProps) {
  const id = useId();
  return (
    <Line title={<label htmlFor={id}>{label}</label>} hint={hint && <span id={`${id}-hint`}>{hint}</span>}>
      <input
        id={id}
        className="settings-switch"
        type="checkbox"
        aria-describedby={hint ? `${id}-hint` : undefined}
        checked={checked}
        disabled={disabled}
        onChange={(event) => onChange(event.target.checked)}
      />
    </Line>
  );
}

/** Inside a form: takes the keyboard to the field that was refused, or says why when no field does. */
export function Refusal({ error }: { error: unknown }) {
  const place = useRef<HTMLDivElement>(null);
  const [unplaced, setUnplaced] = useState<unknown>();
  useLayoutEffect(() => {
    const field = place.current?.closest('form')?.querySelector<HTMLElement>('[aria-invalid]');
    if (error) field?.focus();
    setUnplaced(field ? undefined : error);
  }, [error]);
  useLayoutEffect(() => {
    if (unplaced) place.current?.scrollIntoView({ block: 'nearest' });
  }, [unplaced]);
  return (
    <div ref={place} hidden={!unplaced}>
      {Boolean(unplaced) && <Notice tone="bad">{explain(unplaced)}</Notice>}
    </div>
  );
}

export function Secret({ label, value, hint }: { label: string; value: string; hint?: string }) {
  const copy = () =>
    navigator.clipboard.writeText(value).then(
      () => toast('Copied.'),
      () => toast('The browser would not copy it. Select it and copy it yourself.', { failed: true }),
    );
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <div className="settings-entry">
          <input {...control} readOnly value={value} onFocus={(event) => event.target.select()} />
          <Button icon={Copy} aria-label={`Copy the ${label.toLowerCase()}`} onClick={copy} />
        </div>
      )}
    </Field>
  );
}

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

/** For a button that is about to go: the keyboard keeps its place in the card around it. */
export function keepFocusIn(element: HTMLElement | null): void {
  element?.setAttribute('tabindex', '-1');
  element?.focus({ preventScroll: true });
}
