import { X } from 'lucide-react';
import { type ReactNode, useSyncExternalStore } from 'react';
import { Button } from './button.tsx';

type Options = { failed?: boolean; action?: { label: ReactNode; run: () => void }; seconds?: number };
type Toast = Options & { id: number; text: string };

const AT_ONCE = 3;
let shown: Toast[] = [];
let count = 0;
const listeners = new Set<() => void>();

function show(toasts: Toast[]): void {
  shown = toasts;
  for (const listener of listeners) listener();
}

const dismiss = (id: number) => show(shown.filter((toast) => toast.id !== id));

/** Says something in passing, and gives the way to take it back. A failure stays until it is dismissed. */
export function toast(text: string, options: Options = {}): () => void {
  const id = ++count;
  const failures = shown.filter((other) => other.failed && other.text !== text).slice(1 - AT_ONCE);
  show([...failures, { ...options, id, text }]);
  if (!options.failed) setTimeout(() => dismiss(id), (options.seconds ?? 4) * 1000);
  return () => dismiss(id);
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export function Toasts() {
  return (
    <section className="toasts" aria-label="Messages" aria-live="polite">
      {useSyncExternalStore(subscribe, () => shown).map(({ id, text, failed, action }) => (
        <div key={id} className="toast" role={failed ? 'alert' : undefined}>
          <span>{text}</span>
          {action ? (
            <Button
              onClick={() => {
                dismiss(id);
                action.run();
              }}
            >
              {action.label}
            </Button>
          ) : (
            <Button look="quiet" icon={X} aria-label="Dismiss" onClick={() => dismiss(id)} />
          )}
        </div>
      ))}
    </section>
  );
}
