import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { type Pull, pullSources } from '../../../../shared/contract/pull.ts';
import { explain } from '../../api.ts';
import { useWhenDone } from '../../editor/when-done.ts';
import { useAccount } from '../../session.ts';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { fromNow, networkNames } from '../../words.ts';

const sourceNames = { mentions: 'Mentions', interests: 'Interests', history: 'Your own posts' };

function summary({ running, sources, nextPullAt, reads }: Pull, network: string): string {
  if (running) return `Reading ${network}…`;
  const last = pullSources
    .flatMap((source) => sources[source].pulledAt ?? [])
    .sort()
    .at(-1);
  return [
    last ? `Pulled ${fromNow(last)}` : 'Nothing pulled yet',
    nextPullAt && Date.parse(nextPullAt) > Date.now() + 60_000 && `next ${fromNow(nextPullAt)}`,
    reads.limit !== undefined && `${reads.today} of ${reads.limit} reads today`,
  ]
    .filter(Boolean)
    .join(' · ');
}

/** How posts get from the network into the feed. */
export function Pulling() {
  const { api, account, profile, link, may } = useAccount();
  const queries = useQueryClient();
  const network = networkNames[profile.network];
  const queryKey = [account, 'pull'];
  const { data: pull, error } = useQuery({
    queryKey,
    queryFn: () => api.getPull({ account }),
    enabled: Boolean(profile.connection),
    refetchInterval: ({ state }) => (state.data?.running ? 1_000 : 60_000),
  });
  const start = useMutation({
    mutationFn: () => api.startPull({ account, body: {} }),
    onSuccess: (started) => queries.setQueryData(queryKey, started),
  });
  const isPulling = start.isPending || Boolean(pull?.running);
  useWhenDone(isPulling, () => queries.invalidateQueries({ queryKey: [account] }));

  if (!profile.connection)
    return (
      <Notice>
        This account is not connected, so no posts come in from {network}.{' '}
        {profile.network === 'x' && 'You can still answer a post by its link. '}
        <a href={link('settings', { section: 'network' })}>Connect it</a>
      </Notice>
    );
  return (
    <>
      <div className="feed-pull">
        <p className="small soft" role="status">
          {pull ? summary(pull, network) : error && explain(error)}
        </p>
        {may('write') && (
          <Button look="quiet" icon={Download} busy={isPulling} onClick={() => start.mutate()}>
            Pull now
          </Button>
        )}
      </div>
      {pullSources.map((source) => {
        const { problem, retryAt } = (!isPulling && pull?.sources[source]) || {};
        return (
          problem && (
            <Notice key={source} tone="warn">
              <b>{sourceNames[source]}:</b> {problem.replace(/(?<![.!?])$/, '.')}
              {retryAt && Date.parse(retryAt) > Date.now() && ` ${network} can be asked again ${fromNow(retryAt)}.`}
            </Notice>
          )
        );
      })}
    </>
  );
}
