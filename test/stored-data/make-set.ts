// Makes a new set: `npx node test/stored-data/make-set.ts NAME`. See docs/stored-data.md.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { exportLines } from '../../cli/export/export-file.ts';
import { iso } from '../../shared/platform/ids.ts';
import { startOutside } from './outside.ts';
import { folderOf } from './sets.ts';
import { openStage, stoppedAt } from './stage.ts';
import { ACCOUNTS, playStory } from './story.ts';

const VIEWS = ['', '/status', '/status/reply', '/spending', '/drafts', '/history'];
const SANDBOX_VIEWS = '/alerts /autopilot /calendar /images /notes /notes/files /seeds /winners /insights/blocks';
const paths = [
  ...['/accounts', '/tokens'],
  ...ACCOUNTS.flatMap((id) => [`/collections/${id}`, `/collections/${id}/posts`]),
  ...ACCOUNTS.flatMap((id) =>
    [...VIEWS, ...(id === 'mara' ? SANDBOX_VIEWS.split(' ') : ['/pull'])].map((view) => `/accounts/${id}${view}`),
  ),
];

const [name = ''] = process.argv.slice(2);
if (!/^[\w-]+$/.test(name) || existsSync(folderOf(name))) {
  console.error('Give a new name of letters, digits and hyphens. A set that has been released is never made again.');
  process.exit(2);
}

const clock = stoppedAt('2027-03-01T08:00:00Z');
const outside = await startOutside(clock);
const objectKeys = new Set();
const stage = await openStage(clock, outside.env, (_answer, { headers, body }) => {
  if (headers['x-amz-target'] === 'AmazonS3.PutObject') objectKeys.add(JSON.parse(body).Key);
});

try {
  const secrets = await playStory(stage, clock, outside);
  const answers = [];
  for (const path of [...paths, `/accounts/mara/images/${(await stage.as('mara').listImages()).items[0].id}`]) {
    const answer = await stage.get(path);
    if (answer.code) throw new Error(`${path}: ${answer.detail}`);
    answers.push({ path, answer });
  }
  const exported = await Array.fromAsync(exportLines(stage.api, 'mara', () => {}));
  const objects = await Array.fromAsync(objectKeys, async (Key) => ({
    Key,
    ...(await stage.bucket('GetObject', { Key })),
  }));
  const { Items, LastEvaluatedKey } = await stage.table('Scan');
  if (LastEvaluatedKey) throw new Error('The set has outgrown one page of the table.');

  mkdirSync(folderOf(name), { recursive: true });
  const write = (file, lines) => writeFileSync(join(folderOf(name), file), lines.join(''));
  const lines = (values) => values.map((value) => `${JSON.stringify(value)}\n`);
  write('table.jsonl', lines(Items).sort());
  write('bucket.jsonl', lines(objects));
  write('export.jsonl', exported);
  write('answers.jsonl', lines(answers));
  write('about.jsonl', lines([{ time: iso(clock.time), secrets, particulars: outside.particulars() }]));
  console.log(`Wrote ${Items.length} rows to ${folderOf(name)}.`);
} finally {
  await Promise.all([stage.close(), outside.close()]);
}
