import { useQuery, useQueryClient } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import type { Draft } from '../../../../shared/contract/draft.ts';
import { useAccount } from '../../session.ts';
import { isLeaving, learn } from './decisions.ts';

/** The longest gap that an operating system takes for a double click, in milliseconds. */
const DOUBLE_TAP = 500;
/** How long after a change its outcome is looked for eagerly. */
const EAGER = 15_000;

export const isUndecided = ({ status }: Draft) => status === 'pending' || status === 'blocked' || status === 'failed';

/** Whether the card may change by itself: never from words that a person could be about to approve. */
const mayFollow = (shown: Draft, latest: Draft) =>
  shown.status === 'generating' ||
  (latest.version === shown.version && (latest.status === shown.status || !isUndecided(shown)));

/** The draft on screen, and a newer one that waits until the person asks for it. */
export function useShown(first: Draft) {
  const { api, account } = useAccount();
  const queries = useQueryClient();
  const [draft, setDraft] = useState(first);
  const [changedAt, setChangedAt] = useState(Date.now);
  const queryKey = [account, 'review', 'card', first.id];
  const { data: latest } = useQuery({
    queryKey,
    queryFn: () => api.getDraft({ account, id: first.id }),
    initialData: first,
    gcTime: 0,
    refetchInterval() {
      const isMoving = draft.status === 'generating' || isLeaving(draft);
      return isMoving ? (Date.now() - changedAt < EAGER ? 400 : 3_000) : 15_000;
    },
  });
  const isNews = latest !== draft && latest.updatedAt >= draft.updatedAt;
  if (isNews && mayFollow(draft, latest)) setDraft(latest);
  useEffect(() => learn(draft), [draft]);

  function show(next: Draft): void {
    setDraft(queries.setQueryData<Draft>(queryKey, next) ?? next);
    setChangedAt(Date.now());
  }
  return { draft, newer: isNews && !mayFollow(draft, latest) ? latest : undefined, show };
}

/** False for a moment after `face` changes, so that the second half of a double tap decides nothing. */
export function useSettled(face: string): boolean {
  const [settled, setSettled] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setSettled(face), DOUBLE_TAP);
    return () => {
      clearTimeout(timer);
      setSettled(undefined);
    };
  }, [face]);
  return settled === face;
}
