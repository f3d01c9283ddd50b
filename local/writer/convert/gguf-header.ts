import { type GGMLQuantizationType, GGUFValueType, serializeGgufMetadata } from '@huggingface/gguf';
import type { Metadata } from './metadata.ts';

export interface GgufTensor {
  name: string;
  /** Outermost first. */
  shape: number[];
  type: GGMLQuantizationType;
  bytes: number;
}

/** The header and every tensor end on a multiple of 32 bytes. */
export function paddingAfter(bytes: number): Buffer {
  return Buffer.alloc((32 - (bytes % 32)) % 32);
}

/** Everything before the weights, which must follow in the order given. */
export function ggufHeader(metadata: Metadata, tensors: GgufTensor[]): Buffer {
  const counts = {
    version: { type: GGUFValueType.UINT32, value: 3 },
    tensor_count: { type: GGUFValueType.UINT64, value: BigInt(tensors.length) },
    kv_count: { type: GGUFValueType.UINT64, value: BigInt(Object.keys(metadata).length) },
  } as const;
  // The library stops before the table of tensors, which has to follow without padding.
  const parts = [serializeGgufMetadata({ ...metadata, ...counts }, { alignment: 1 })];
  let offset = 0;
  for (const { name, shape, type, bytes } of tensors) {
    parts.push(uint64(Buffer.byteLength(name)), Buffer.from(name));
    parts.push(uint32(shape.length), ...shape.toReversed().map(uint64), uint32(type), uint64(offset));
    offset += bytes + paddingAfter(bytes).length;
  }
  const header = Buffer.concat(parts);
  return Buffer.concat([header, paddingAfter(header.length)]);
}

const uint32 = (value: number) => new Uint8Array(Uint32Array.of(value).buffer);
const uint64 = (value: number) => new Uint8Array(BigUint64Array.of(BigInt(value)).buffer);
