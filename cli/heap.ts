import { setFlagsFromString } from 'node:v8';

/** Parsing makes garbage quickly, and left alone V8 lets it pile up until it doubles the command's memory. */
export const keepHeapSmall = () => setFlagsFromString('--semi-space-growth-factor=1 --heap-growing-percent=30');
