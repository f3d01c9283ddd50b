import type { Command } from '@commander-js/extra-typings';

export function addPull(_program: Command): void {}
