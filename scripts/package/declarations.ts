import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { projectRoot } from '../../local/project-root.ts';

export async function writeDeclarations(folder: string): Promise<void> {
  const tsc = [join('node_modules', 'typescript', 'bin', 'tsc'), '-p', 'tsconfig.package.json', '--outDir', folder];
  await promisify(execFile)(process.execPath, tsc, { cwd: projectRoot }).catch((cause) => {
    throw new Error(`The type declarations were not written:\n${cause.stdout}${cause.stderr}`);
  });
}
