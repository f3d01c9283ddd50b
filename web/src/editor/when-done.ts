import { useEffect, useEffectEvent, useRef } from 'react';

/** Calls `done` each time that background work comes to an end. */
export function useWhenDone(isWorking: boolean, done: () => unknown): void {
  const wasWorking = useRef(isWorking);
  const onDone = useEffectEvent(done);
  useEffect(() => {
    if (wasWorking.current && !isWorking) onDone();
    wasWorking.current = isWorking;
  }, [isWorking]);
}
