import { globSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { projectRoot } from '../local/project-root.ts';

// A folder of shared/ may import only those before it, which also rules out cycles between folders.
const LAYERS = [
  'contract',
  'network-rules',
  'platform',
  'meaning',
  'model-output',
  'files',
  'jobs',
  'alerts',
  'budget',
  'search',
  'collections',
  'networks',
  'accounts',
  'tokens',
  'images',
  'connections',
  'winners',
  'notes',
  'gates',
  'scheduling',
  'drafts',
  'publishing',
  'feed',
  'pulling',
  'agents',
  'portability',
  'indexing',
  'status',
];

const MAY_IMPORT = {
  infra: ['shared/contract'],
  cli: ['shared/contract', 'shared/network-rules', 'shared/files'],
  web: ['shared/contract', 'shared/network-rules', 'shared/files'],
  functions: LAYERS.map((layer) => `shared/${layer}`),
  ...Object.fromEntries(
    LAYERS.map((layer, i) => [`shared/${layer}`, LAYERS.slice(0, i).map((lower) => `shared/${lower}`)]),
  ),
  // A browser will load the parsers, so they keep clear of the platform.
  'shared/files': ['shared/contract', 'shared/meaning'],
};

const partOf = (path) => /^(shared\/)?[^/]+/.exec(path)[0];

function breach(file, specifier) {
  const part = partOf(file);
  if (!specifier.startsWith('.'))
    return part === 'shared/contract' && specifier !== 'zod' && 'the contract imports only zod';
  const target = posix.join(posix.dirname(file), specifier);
  if (partOf(target) === part) return false;
  if (!MAY_IMPORT[part]?.includes(partOf(target))) return `${part} may not import ${partOf(target)}`;
  // Exporting and erasing an account is the one job that is about every store.
  if (part === 'shared/portability') return false;
  return target.endsWith('/store.ts') && "a feature calls another's operations, never its store";
}

test('imports run one way: functions, features, networks, platform, contract', () => {
  const files = globSync('{cli,functions,infra,shared,web}/**/*.{ts,tsx}', { cwd: projectRoot }).map((file) =>
    file.replaceAll('\\', '/'),
  );
  const breaches = files.flatMap((file) =>
    [
      ...readFileSync(`${projectRoot}/${file}`, 'utf8').matchAll(/(?:\bfrom |^import |\bimport\()'([^']+)'[;) ]/gm),
    ].flatMap(([, specifier]) => {
      const why = breach(file, specifier);
      return why ? [`${file}: ${specifier}: ${why}`] : [];
    }),
  );
  expect(files.length).toBeGreaterThan(100);
  expect(breaches).toEqual([]);
});

test.each([
  ['shared/notes/notes.ts', '../drafts/write.ts'],
  ['shared/drafts/write.ts', '../notes/store.ts'],
  ['shared/contract/note.ts', 'node:crypto'],
  ['infra/app.ts', '../shared/platform/ids.ts'],
  ['functions/api/a.ts', '../../local/runtime.ts'],
  ['shared/unlisted/a.ts', '../contract/note.ts'],
])('the rule refuses %s importing %s', (file, specifier) => {
  expect(breach(file, specifier)).toBeTruthy();
});
