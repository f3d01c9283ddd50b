import type { Command } from '@commander-js/extra-typings';

export function addAlerts(_program: Command): void {}
