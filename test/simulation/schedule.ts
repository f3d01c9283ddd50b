import * as fc from 'fast-check';
import { HOUR, MINUTE, SECOND } from '../../shared/platform/durations.ts';
import { violations } from './invariants.ts';
import { createPeople } from './people.ts';
import { dataOf } from './table.ts';
import { accounts, casts, START } from './world.ts';

const MAX_SWEEPS = 40;

const weighted = (entries) =>
  fc.oneof(...entries.map(([value, weight]) => ({ arbitrary: fc.constant(value), weight })));

const weights = {
  ...{ approve: 8, approveAll: 6, schedule: 3, approveAtRetry: 3, edit: 4, reject: 1, draftUnattended: 1, resolve: 2 },
  ...{ pause: 2, pauseAll: 1, dryRun: 1, fixTypo: 1, changeFigure: 1, deleteTarget: 1 },
  ...{ sweep: 3, sweepTwice: 1, sweepOften: 1 },
};
// An approval takes about half a second to reach the network, so most waits end while one is on its way.
const waits = [
  [1, 3],
  [600, 8],
  [30 * SECOND, 2],
  [3 * MINUTE, 3],
  [2 * HOUR, 1],
];

export const schedules = fc.record({
  seed: fc.noShrink(fc.integer()),
  cast: fc.constantFrom(...Object.keys(casts)),
  faultRate: fc.constantFrom(0, 0.01, 0.03, 0.03, 0.06),
  outages: weighted([
    [[], 12],
    [['sends'], 1],
    [['sends', 'lookups'], 2],
    [['gates'], 1],
  ]),
  opening: weighted([
    ['approveAll', 3],
    ['approve', 1],
  ]),
  triesAgain: fc.boolean(),
  actions: fc.array(
    fc.record({
      wait: fc.oneof(...waits.map(([max, weight]) => ({ arbitrary: fc.nat(max), weight }))),
      action: weighted(Object.entries(weights)),
      draft: fc.nat(59),
      n: fc.nat(15),
    }),
    { maxLength: 12, size: 'max' },
  ),
});

const draftsIn = (table) => table.under('DRAFTS#').map(dataOf);

/** Faults stop, pauses end, the sweep runs whenever something is due, and a person answers what is left unknown. */
async function comeToRest(run, { actions, asked }) {
  const { clock, table } = run;
  await clock.drain();
  run.faultRate = 0;
  run.outages.clear();
  if (asked.some(({ name }) => name === 'pauseDeployment')) actions.pauseAll(undefined, 0);
  if (asked.some(({ name }) => name === 'pauseAccount'))
    for (const account of Object.keys(accounts)) actions.pause({ account }, 0);
  await clock.drain();

  for (let sweeps = 0; sweeps < MAX_SWEEPS; sweeps++) {
    const due = table.under('DRAFTS#').flatMap(({ dueSk }) => (dueSk ? Date.parse(dueSk.S) : []));
    if (due.length === 0) break;
    await clock.pass(Math.max(0, Math.min(...due) - clock.now()));
    run.sweep();
    await clock.drain();
  }
  for (const { accountId, id, status, delivery } of draftsIn(table))
    if (status === 'unknown' && !delivery.wakeAt) {
      run.count('left_to_a_person');
      actions.resolve({ account: accountId, id });
    }
  await clock.drain();
}

/** Plays one schedule on a copy of the world. */
export async function play(stage, world, schedule, { without, count }) {
  const { seed, faultRate } = schedule;
  const run = stage.begin({ seed, faultRate, without, count, table: world.table.copy(), at: START });
  const cast = casts[schedule.cast].map((i) => world.refs[i]);
  const people = createPeople(run, cast);
  run.outages = new Set(schedule.outages);

  people.actions[schedule.opening](cast[0], 0);
  for (const { wait, action, draft, n } of schedule.actions) {
    await run.clock.pass(wait);
    people.actions[action](cast[draft % cast.length], n);
  }
  if (schedule.triesAgain) {
    await run.clock.drain();
    people.actions.approveAtRetry();
  }
  await comeToRest(run, people);

  const drafts = draftsIn(run.table);
  const holds = [...run.table.under('HOLDS#'), ...run.table.under('TEXT#')].flatMap((item) =>
    dataOf(item).holds.map(({ draftId }) => ({ draftId, key: `${item.pk.S} ${item.sk.S}` })),
  );
  const { sends } = run.witness;
  count('posts', sends.length);
  for (const { history, skipReason } of drafts) {
    for (const { action } of history) if (action !== 'created') count(`history.${action}`);
    if (skipReason) count(`ended_blocked.${skipReason}`);
  }
  return { found: [...violations({ sends, asked: people.asked, drafts, holds })], trace: run.lines };
}
