import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { delimiter, isAbsolute, join } from 'node:path';

const LEAST = 24;
const binary = process.platform === 'win32' ? 'node.exe' : 'node';

export const NO_NODE = `Quillgate needs Node ${LEAST} or later. This is Node ${process.versions.node}, and the path has none that is new enough.
Its "node" dependency would bring one, but that package's install script has not run.
Install Node ${LEAST}, or install Quillgate again with install scripts allowed.`;

export const isNewEnough = (version) => Number(/^v(\d+)\./.exec(version)?.[1]) >= LEAST;

const versionOf = (node) => spawnSync(node, ['--version'], { encoding: 'utf8', timeout: 10_000 }).stdout;

/** The `node` dependency's binary, which is missing if its install script was skipped, or else one on the path. */
export function findNode() {
  const modules = createRequire(import.meta.url).resolve.paths('node') ?? [];
  const path = (process.env.PATH ?? '').split(delimiter).filter(isAbsolute);
  return [...modules.map((folder) => join(folder, 'node', 'bin')), ...path]
    .map((folder) => join(folder, binary))
    .find((node) => isNewEnough(versionOf(node)));
}
