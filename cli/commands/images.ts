import type { Command } from '@commander-js/extra-typings';

export function addImages(_program: Command): void {}
