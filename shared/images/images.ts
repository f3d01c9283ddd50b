import type { Host } from '../platform/host.ts';

export function connectImages(_host: Host) {
  return { readImage: async (_accountId: string, _id: string): Promise<Uint8Array<ArrayBuffer>> => new Uint8Array() };
}
export type Images = ReturnType<typeof connectImages>;
