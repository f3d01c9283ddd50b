import './first-run.css';
import { useQuery } from '@tanstack/react-query';
import { Check, ChevronDown } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import type { Scope } from '../../../../shared/contract/token.ts';
import { NotesImport } from '../../importing/notes-import.tsx';
import { PostsImport } from '../../importing/posts-import.tsx';
import { keep, useKept } from '../../kept.ts';
import { useAccount } from '../../session.ts';
import { Button, LinkButton } from '../../ui/button.tsx';
import { Badge, Notice } from '../../ui/notice.tsx';
import { Page } from '../../ui/page.tsx';
import { Loaded } from '../../ui/states.tsx';
import { networkNames } from '../../words.ts';
import { AccountForm } from '../settings/account-form.tsx';
import { ConnectForm } from '../settings/connect-form.tsx';
import { importLeads } from '../settings/import.tsx';
import { InterestsField } from '../settings/interests.tsx';
import { VoiceField } from '../settings/voice.tsx';
import { FirstDraft } from './first-draft.tsx';

type Holds = Record<'notes' | 'history' | 'drafts', boolean>;

/** `body` gets the way on to the next step, as a function and as the button that skips or continues. */
type Step = {
  name: string;
  title: string;
  lead?: string;
  isDone: boolean;
  needs: Scope;
  body(next: () => void, onward: ReactNode): ReactNode;
};

const followed = (content: ReactNode, onward: ReactNode) => (
  <>
    {content}
    <div className="row">{onward}</div>
  </>
);

function useSteps(holds: Holds): Step[] {
  const { network, connection, handle, voice, interests } = useAccount().profile;
  return [
    network === 'sandbox'
      ? {
          name: 'connect',
          title: 'Connected to the sandbox',
          lead: `Nothing is published anywhere. ${importLeads.feed}`,
          isDone: true,
          needs: 'write',
          body: (_next, onward) => followed(<PostsImport into="feed" />, onward),
        }
      : {
          name: 'connect',
          title: `Connect ${networkNames[network]}`,
          isDone: connection !== undefined,
          needs: 'own',
          body: (next, onward) =>
            followed(
              connection ? (
                <Notice tone="good">Connected as {handle}.</Notice>
              ) : (
                <ConnectForm network={network} onConnected={next} />
              ),
              onward,
            ),
        },
    {
      name: 'voice',
      title: 'Your voice and interests',
      isDone: Boolean(voice) && interests.length > 0,
      needs: 'own',
      body: (next, onward) => (
        <AccountForm name="start" onSaved={next} beside={!(voice && interests.length > 0) && onward}>
          <VoiceField />
          <InterestsField />
        </AccountForm>
      ),
    },
    {
      name: 'notes',
      title: 'Add your notes',
      lead: importLeads.notes,
      isDone: holds.notes,
      needs: 'write',
      body: (_next, onward) => followed(<NotesImport />, onward),
    },
    {
      name: 'history',
      title: 'Add your past posts',
      lead: `${importLeads.history}${connection ? ' Recent ones are also pulled from your network.' : ''}`,
      isDone: holds.history,
      needs: 'write',
      body: (_next, onward) => followed(<PostsImport into="history" />, onward),
    },
    {
      name: 'draft',
      title: 'Get a first draft',
      lead: 'It is written from the best idea in your notes, and opens in Review.',
      isDone: holds.drafts,
      needs: 'write',
      body: () => <FirstDraft />,
    },
  ];
}

function Checklist({ holds }: { holds: Holds }) {
  const { account, may } = useAccount();
  const steps = useSteps(holds);
  const list = useRef<HTMLOListElement>(null);
  const skipped = useKept(`skipped.${account}`)?.split(' ') ?? [];
  const isOpenWork = ({ name, isDone }: Step) => !isDone && !skipped.includes(name);
  // A step stays open when it becomes done, so that its report can be read.
  const [open, setOpen] = useState(() => steps.findIndex(isOpenWork));

  function leave(place: number): void {
    const following = steps.findIndex((step, at) => at > place && (isOpenWork(step) || at === steps.length - 1));
    setOpen(following);
    list.current?.querySelectorAll<HTMLElement>('h2 > button')[following]?.focus();
  }

  return (
    <>
      <p className="small soft" role="status">
        {steps.filter(({ isDone }) => isDone).length} of {steps.length} done
      </p>
      <ol ref={list} className="stack first-run-steps">
        {steps.map(({ name, title, lead, isDone, needs, body }, place) => {
          const onward = (
            <Button
              look={isDone ? 'primary' : 'quiet'}
              onClick={() => {
                if (!isDone) keep(`skipped.${account}`, [...new Set([...skipped, name])].join(' '));
                leave(place);
              }}
            >
              {isDone ? 'Continue' : 'Skip for now'}
            </Button>
          );
          return (
            <li key={name} className="card stack">
              <h2>
                <button
                  type="button"
                  aria-expanded={open === place}
                  onClick={() => setOpen(open === place ? -1 : place)}
                >
                  <span className="first-run-mark" data-done={isDone} aria-hidden="true">
                    {isDone ? <Check /> : place + 1}
                  </span>
                  <span className="first-run-title">{title}</span>
                  {isDone ? <span className="unseen">Done</span> : skipped.includes(name) && <Badge>Skipped</Badge>}
                  <ChevronDown />
                </button>
              </h2>
              {open === place && lead && <p className="soft">{lead}</p>}
              {open === place &&
                (may(needs) ? (
                  body(() => leave(place), onward)
                ) : (
                  <Notice>Your role may not do this step. Ask an owner.</Notice>
                ))}
            </li>
          );
        })}
      </ol>
    </>
  );
}

export default function Start() {
  const { api, account, profile, link } = useAccount();
  const holds = useQuery({
    queryKey: [account, 'first-steps'],
    async queryFn() {
      const first = { account, query: { limit: 1 } };
      const [notes, history, drafts] = await Promise.all([
        api.listNoteFiles(first),
        api.listHistory(first),
        api.listDrafts(first),
      ]);
      return { notes: notes.items.length > 0, history: history.items.length > 0, drafts: drafts.items.length > 0 };
    },
    // Past posts also arrive by a pull, and on AWS a list can lag behind a write.
    refetchInterval: ({ state }) => Object.values(state.data ?? {}).includes(false) && 10_000,
  });
  const lead = (
    <span className="written">
      A few minutes to a first draft for <bdi>@{profile.handle}</bdi>. All of it is in Settings too.
    </span>
  );
  return (
    <Page title="Get started" lead={lead}>
      <Loaded query={holds}>{(found) => <Checklist holds={found} />}</Loaded>
      <div className="row">
        <LinkButton look="quiet" href={link('review')}>
          Go to Review
        </LinkButton>
      </div>
    </Page>
  );
}
