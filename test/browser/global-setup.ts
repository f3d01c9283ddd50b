import { execFileSync } from 'node:child_process';

/** Synthesizes and builds once, rather than in every worker at the same time. */
export default function setUp() {
  const script = `await (await import('./local/template/templates.ts')).localTemplates();
    await (await import('./local/site/built.ts')).builtSite();`;
  execFileSync(process.execPath, ['--input-type=module', '--eval', script], {
    cwd: new URL('../..', import.meta.url),
    stdio: 'inherit',
  });
}
