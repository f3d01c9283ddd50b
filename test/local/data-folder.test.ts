import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openDataFolder } from '../../local/data-folder.ts';
import { openLog } from '../../local/log.ts';
import { temporaryFolder } from './fixtures/harness.ts';

test('a folder is new until a start succeeds, and keeps a private token', () => {
  const folder = join(temporaryFolder(), 'data');
  const opens = [false, true, false].map((succeeds) => {
    const data = openDataFolder(folder);
    if (succeeds) data.markStarted();
    const seen = { isNew: data.isNew, token: data.kept('token') };
    data.release();
    return seen;
  });
  expect(opens.map(({ isNew }) => isNew)).toEqual([true, true, false]);
  expect(new Set(opens.map(({ token }) => token)).size).toBe(1);
  expect(statSync(join(folder, 'token')).mode & 0o777).toBe(0o600);
});

test.each([
  ['format.json', '{"version":2}', 'has format 2'],
  ['format.json', '{', 'not a Quillgate format marker'],
  ['thesis.txt', '', 'holds other files'],
])('a folder with %s as %j is refused and left alone', (name, text, message) => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, name), text);
  expect(() => openDataFolder(folder)).toThrow(message);
  expect(readdirSync(folder)).toEqual([name]);
});

test('the log stays bounded and spells out errors', () => {
  const folder = temporaryFolder();
  const log = openLog({ folder, maxBytes: 2_000 });
  for (let n = 0; n < 200; n++) log.warn('Trouble', { n, error: new RangeError('too far') });
  for (const name of readdirSync(folder)) expect(statSync(join(folder, name)).size).toBeLessThan(6_000);
  const [line = ''] = readFileSync(join(folder, 'quillgate.log.1'), 'utf8').split('\n');
  expect(JSON.parse(line)).toMatchObject({ level: 'warn', error: { name: 'RangeError', message: 'too far' } });
});
