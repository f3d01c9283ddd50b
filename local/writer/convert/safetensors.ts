import type { FileHandle } from 'node:fs/promises';
import * as z from 'zod';

export interface SourceTensor {
  name: string;
  /** Outermost first. */
  shape: number[];
  /** From the start of the file. */
  offset: number;
}

const entry = z.object({
  dtype: z.literal('BF16'),
  shape: z.array(z.int().positive()).min(1).max(2),
  data_offsets: z.tuple([z.int(), z.int()]),
});

/** The file is a 64-bit length, that many bytes of JSON, and then the weights. */
export async function listTensors(file: FileHandle): Promise<SourceTensor[]> {
  const length = Number((await readExactly(file, 0, 8)).readBigUInt64LE());
  const header = z.record(z.string(), z.unknown()).parse(JSON.parse((await readExactly(file, 8, length)).toString()));
  return Object.entries(header)
    .filter(([name]) => name !== '__metadata__')
    .map(([name, value]) => {
      const { shape, data_offsets } = entry.parse(value);
      return { name, shape, offset: 8 + length + data_offsets[0] };
    });
}

export async function readWeights(file: FileHandle, tensor: SourceTensor, start: number, count: number) {
  const halves = new Uint16Array((await readExactly(file, tensor.offset + start * 2, count * 2)).buffer);
  // A bfloat16 is the upper half of a float32.
  const bits = new Uint32Array(count);
  for (let i = 0; i < count; i++) bits[i] = (halves[i] ?? 0) << 16;
  return new Float32Array(bits.buffer);
}

async function readExactly(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, position);
  if (bytesRead < length) throw new Error('The safetensors file is cut short.');
  return buffer;
}
