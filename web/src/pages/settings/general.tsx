import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { Pause, Play } from 'lucide-react';
import { useState } from 'react';
import type { Account } from '../../../../shared/contract/account.ts';
import { keep, useKept } from '../../kept.ts';
import { useAccount } from '../../session.ts';
import { useStatus } from '../../shell/warnings.tsx';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Field } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Loaded } from '../../ui/states.tsx';
import { toast } from '../../ui/toasts.tsx';
import { counted, fromNow } from '../../words.ts';
import { AccountForm } from './account-form.tsx';
import { NumberSetting, SwitchSetting } from './fields.tsx';
import { Group, Line, Refusal } from './parts.tsx';

function Pauses() {
  const { api, account, caller, may } = useAccount();
  const status = useStatus();
  const settle = { onSuccess: () => status.refetch() };
  const one = useMutation({
    mutationFn: (paused: boolean) => api.pauseAccount({ account, body: { paused } }),
    ...settle,
  });
  const all = useMutation({ mutationFn: (paused: boolean) => api.pauseDeployment({ body: { paused } }), ...settle });
  return (
    <Loaded query={status}>
      {({ paused, pausedReason, deploymentPaused }) => (
        <Group title="Sending">
          <Line
            title={paused ? 'This account is paused' : 'This account'}
            hint={pausedReason ?? 'While it is paused, approved drafts wait.'}
          >
            {may('approve') && (
              <Button
                look={paused ? 'primary' : undefined}
                icon={paused ? Play : Pause}
                busy={one.isPending}
                onClick={() => one.mutate(!paused)}
              >
                {paused ? 'Resume' : 'Pause'}
              </Button>
            )}
          </Line>
          {may('own') && !caller.accounts && (
            <Line
              title={deploymentPaused ? 'Every account is paused' : 'Every account'}
              hint="One stop for all of them."
            >
              <Button
                icon={deploymentPaused ? Play : Pause}
                busy={all.isPending}
                onClick={() => all.mutate(!deploymentPaused)}
              >
                {deploymentPaused ? 'Resume all' : 'Pause all'}
              </Button>
            </Line>
          )}
        </Group>
      )}
    </Loaded>
  );
}

function AutopilotSwitch() {
  const { api, account } = useAccount();
  const autopilot = useQuery({ queryKey: [account, 'autopilot'], queryFn: () => api.getAutopilot({ account }) });
  const change = useMutation({
    mutationFn: (enabled: boolean) => api.putAutopilot({ account, body: { enabled } }),
    onSuccess: () => autopilot.refetch(),
  });
  return (
    <Loaded query={autopilot}>
      {({ enabled, nextRunAt, lastRun }) => (
        <Line
          title={enabled ? 'Autopilot is on' : 'Autopilot is off'}
          hint={[
            lastRun && `Last run ${fromNow(lastRun.startedAt)}: ${counted(lastRun.drafted.length, 'draft')}.`,
            lastRun?.errors[0],
            enabled && nextRunAt && `Next run ${fromNow(nextRunAt)}`,
          ]
            .filter(Boolean)
            .join(' ')}
        >
          <Button busy={change.isPending} onClick={() => change.mutate(!enabled)}>
            {enabled ? 'Turn off' : 'Turn on'}
          </Button>
        </Line>
      )}
    </Loaded>
  );
}

function Models() {
  const { data: status } = useStatus();
  if (!status) return null;
  const { writer, embedder } = status;
  const noModel = 'No chat model is set up, so drafts are put together from the sentences of your notes.';
  return (
    <Group title="Models" lead="They are chosen where Quillgate is started or deployed.">
      <Line title="Writing" hint={writer === 'extractive' ? noModel : writer} />
      <Line title="Search and gates" hint={embedder.model} />
      {embedder.notice && <Notice tone="warn">{embedder.notice}</Notice>}
    </Group>
  );
}

function Deleting({ onClose }: { onClose: () => void }) {
  const { api, account } = useAccount();
  const queries = useQueryClient();
  const [typed, setTyped] = useState('');
  const erase = useMutation({
    mutationFn: () => api.deleteAccount({ account }),
    meta: { showsItsError: true },
    onSuccess() {
      toast(`Deleted ${account}.`);
      keep(`skipped.${account}`, undefined);
      queries.setQueryData<Account[]>(['accounts'], (all) => all?.filter(({ id }) => id !== account));
      queries.removeQueries({ queryKey: [account] });
    },
  });
  return (
    <Dialog title={`Delete ${account}?`} onClose={onClose}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          erase.mutate();
        }}
      >
        <p>
          Its notes, drafts, past posts and settings go for good. What it has published stays on its network. For a
          copy, run <code>quillgate export</code> first.
        </p>
        <Field label={`Type ${account} to confirm`}>
          {(control) => (
            <input
              {...control}
              data-first
              autoComplete="off"
              autoCapitalize="none"
              value={typed}
              onChange={(event) => setTyped(event.target.value)}
            />
          )}
        </Field>
        <Refusal error={erase.error} />
        <Button type="submit" look="danger" disabled={typed.trim() !== account} busy={erase.isPending}>
          Delete for good
        </Button>
      </form>
    </Dialog>
  );
}

export function General() {
  const { link, may } = useAccount();
  const theme = useKept('theme');
  const [isDeleting, setDeleting] = useState(false);
  return (
    <>
      <Pauses />
      <AccountForm name="general">
        <Group title="Approval">
          <SwitchSetting name="dryRun" label="Dry run" hint="Approved drafts are checked, and nothing is sent." />
          <SwitchSetting
            name="autoApprove"
            label="Approve drafts that pass every gate"
            hint="They go out unseen. A reply on a real network always waits for a person."
          />
          <SwitchSetting
            name="autoApproveToSlots"
            label="Put those in the next free slot"
            hint="Instead of sending them at once."
          />
        </Group>
        <Group title="Autopilot" lead="Reads the feed and your ideas, and fills Review with drafts.">
          <AutopilotSwitch />
          <div className="settings-pairs">
            <NumberSetting name="autopilotEveryMinutes" label="Minutes between runs" />
            <NumberSetting name="autopilotMaxWaiting" label="Stop when this many drafts wait" />
            <NumberSetting name="autopilotMaxReplies" label="Replies in a run" />
            <NumberSetting name="autopilotMaxPosts" label="Posts in a run" />
          </div>
        </Group>
      </AccountForm>
      <Group title="This browser">
        <Field label="Theme">
          {(control) => (
            <select
              {...control}
              value={theme ?? ''}
              onChange={(event) => keep('theme', event.target.value || undefined)}
            >
              <option value="">Same as the system</option>
              <option value="light">Light</option>
              <option value="dark">Dark</option>
            </select>
          )}
        </Field>
      </Group>
      <Models />
      <Group title="Account">
        <Line title="First steps" hint="From connecting to a first draft.">
          <a className="button" href={link('start')}>
            Open
          </a>
        </Line>
        {may('own') && (
          <Line title="Delete this account" hint="With all that it holds.">
            <Button look="danger" onClick={() => setDeleting(true)}>
              Delete…
            </Button>
          </Line>
        )}
      </Group>
      {isDeleting && <Deleting onClose={() => setDeleting(false)} />}
    </>
  );
}
