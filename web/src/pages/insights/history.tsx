import { useQuery } from '@tanstack/react-query';
import { Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAccount } from '../../session.ts';
import { useStatus } from '../../shell/warnings.tsx';
import { LinkButton } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Empty, Loaded } from '../../ui/states.tsx';

/** Part of the key of whatever is read from the history, so that it is read again when an import has been indexed. */
export const useIsIndexing = () => Boolean(useStatus().data?.pending);

export function ImportLink() {
  const { link, may } = useAccount();
  if (!may('write')) return null;
  return (
    <LinkButton look="primary" href={link('settings', { section: 'import' })}>
      Import past posts
    </LinkButton>
  );
}

/** Shows its children once the account has a past post. */
export function WithHistory({ children }: { children: ReactNode }) {
  const { api, account } = useAccount();
  const isIndexing = useIsIndexing();
  const newest = useQuery({
    queryKey: [account, 'newest-past-post'],
    queryFn: () => api.listHistory({ account, query: { limit: 1 } }),
  });
  return (
    <Loaded query={newest}>
      {({ items }) =>
        items.length === 0 ? (
          <Empty icon={Upload} title="No past posts yet" actions={<ImportLink />}>
            Insights come from how your own posts did. Import an export from your network, or wait for the results of
            what you send from here.
          </Empty>
        ) : (
          <>
            {isIndexing && <Notice>New items are still being indexed, so these figures may change.</Notice>}
            {children}
          </>
        )
      }
    </Loaded>
  );
}
