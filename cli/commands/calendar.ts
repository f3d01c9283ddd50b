import type { Command } from '@commander-js/extra-typings';

export function addCalendar(_program: Command): void {}
