import { useSyncExternalStore } from 'react';

/** State that outlives the component that sets it. */
export function createStore<T>(value: T) {
  const listeners = new Set<() => void>();
  const get = () => value;
  function set(next: T): void {
    value = next;
    for (const listener of listeners) listener();
  }
  function subscribe(listener: () => void) {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }
  return { get, set, useValue: () => useSyncExternalStore(subscribe, get) };
}
