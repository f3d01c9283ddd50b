import type { Command } from '@commander-js/extra-typings';

export function addSpending(_program: Command): void {}
