import type { Command } from '@commander-js/extra-typings';

export function addConnect(_program: Command): void {}
