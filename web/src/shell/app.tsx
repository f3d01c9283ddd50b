import '../ui/ui.css';
import './shell.css';
import { QueryClientProvider, useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import type { Account } from '../../../shared/contract/account.ts';
import type { Client } from '../../../shared/contract/client.ts';
import { go, useAddress } from '../address.ts';
import { createQueries, signedInClient } from '../api.ts';
import { keep, useKept } from '../kept.ts';
import { SessionContext } from '../session.ts';
import { Failed, Loading } from '../ui/states.tsx';
import { Toasts, toast } from '../ui/toasts.tsx';
import { Shell } from './shell.tsx';
import { SignIn } from './sign-in.tsx';

async function allAccounts(api: Client): Promise<Account[]> {
  const accounts: Account[] = [];
  let cursor: string | undefined;
  do {
    const page = await api.listAccounts({ query: { limit: 100, cursor } });
    accounts.push(...page.items);
    cursor = page.cursor;
  } while (cursor);
  return accounts;
}

function Opened({ api }: { api: Client }) {
  const caller = useQuery({ queryKey: ['caller'], queryFn: () => api.getCaller({}), meta: { keptOnChange: true } });
  const accounts = useQuery({ queryKey: ['accounts'], queryFn: () => allAccounts(api) });
  if (caller.data && accounts.data)
    return (
      <SessionContext value={{ api, caller: caller.data, accounts: accounts.data }}>
        <Shell />
      </SessionContext>
    );
  const error = caller.error ?? accounts.error;
  return (
    <main className="alone">{error ? <Failed error={error} retry={() => location.reload()} /> : <Loading />}</main>
  );
}

/** Keyed by its token, so that nothing read under one is shown under another. */
function SignedIn({ token }: { token: string }) {
  const [api] = useState(() => signedInClient(token));
  const [queries] = useState(() => createQueries((message) => toast(message, { failed: true })));
  return (
    <QueryClientProvider client={queries}>
      <Opened api={api} />
    </QueryClientProvider>
  );
}

export function App() {
  const token = useKept('token');
  const theme = useKept('theme');
  // A fragment is sent to no server, and this one is taken out of the browser's history at once.
  const offered = useAddress().query.get('token');
  useEffect(() => {
    if (!offered) return;
    keep('token', offered);
    go('#/', { replace: true });
  }, [offered]);
  useEffect(() => {
    document.documentElement.dataset.theme = theme ?? 'system';
  }, [theme]);

  if (offered) return null;
  return (
    <>
      {token ? <SignedIn key={token} token={token} /> : <SignIn />}
      <Toasts />
    </>
  );
}
