import { useQuery, useQueryClient } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import type { Draft } from '../../../../shared/contract/draft.ts';
import { AT_REST, pace } from '../../polling.ts';
import { useAccount } from '../../session.ts';
import { isLeaving, learn } from './decisions.ts';

/** The longest gap that an operating system takes for a double click, in milliseconds. */
const DOUBLE_TAP = 500;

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
  const queryKey = [account, 'review', 'card', first.id];
  const { data: latest } = useQuery({
    queryKey,
    queryFn: () => api.getDraft({ account, id: first.id }),
    initialData: first,
    gcTime: 0,
    // A draft that the network holds off has a reason, and may wait for hours.
    refetchInterval: (query) =>
      pace(query, draft.status === 'generating' || (isLeaving(draft) && !draft.reason), AT_REST),
  });
  const isNews = latest !== draft && latest.updatedAt >= draft.updatedAt;
  if (isNews && mayFollow(draft, latest)) setDraft(latest);
  useEffect(() => learn(draft), [draft]);

  function show(next: Draft): void {
    setDraft(queries.setQueryData<Draft>(queryKey, next) ?? next);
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
