#!/usr/bin/env node
// Plain JavaScript, because it starts on the user's own Node (20 or later) and Quillgate needs a newer one.
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import { fileURLToPath } from 'node:url';
import { findNode, isNewEnough, NO_NODE } from './find-node.js';

const LOCAL_COMMANDS = ['start', 'demo', 'writer'];

function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Runs this file again on another Node, and ends as that does. */
function relaunch(node) {
  const args = [fileURLToPath(import.meta.url), ...process.argv.slice(2)];
  const child = spawn(node, args, { stdio: ['inherit', 'inherit', 'inherit', 'ipc'] });
  // On Windows the console tells both processes, and a signal that is passed on would kill the child outright.
  const passOn = (signal) => process.platform === 'win32' || child.kill(signal);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, passOn);
  child.on('error', (error) => fail(`${node} could not be run: ${error.message}`));
  child.on('exit', (code, signal) => {
    process.exitCode = code ?? 128 + constants.signals[signal];
    if (!signal) return;
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  });
}

async function run() {
  // A launcher that is killed can pass nothing on, and its child would keep the port and the data folder.
  process.on('disconnect', () => process.kill(process.pid, 'SIGTERM'));
  process.channel?.unref();
  process.env.QUILLGATE_COMMAND = process.env.npm_command === 'exec' ? 'npx quillgate' : 'quillgate';
  // Left by whatever npm script calls us. Paths start at the working folder, as for any installed command.
  delete process.env.INIT_CWD;

  const { argv } = process;
  if (argv[2] === 'help' && LOCAL_COMMANDS.includes(argv[3])) argv.splice(2, 2, argv[3], '--help');
  const program = LOCAL_COMMANDS.includes(argv[2]) ? `local/commands/${argv.splice(2, 1)}` : 'cli/main';
  // The sources come first, so that a linked checkout never runs a stale build.
  const entry = [`../${program}.ts`, `../dist/${program}.js`]
    .map((path) => new URL(path, import.meta.url))
    .find(existsSync);
  if (!entry)
    fail('This copy of Quillgate was never built. An install from git needs npm, with install scripts allowed.');
  await import(entry);
}

if (isNewEnough(process.version)) await run();
else relaunch(findNode() ?? fail(NO_NODE));
