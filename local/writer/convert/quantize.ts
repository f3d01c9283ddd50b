// Q8_0 stores each run of 32 weights as one half-precision scale and 32 signed bytes.
const BLOCK_WEIGHTS = 32;
const BLOCK_BYTES = 34;

export function q8Bytes(weights: number): number {
  if (weights % BLOCK_WEIGHTS !== 0) throw new Error(`Q8_0 needs a multiple of 32 weights, not ${weights}.`);
  return (weights / BLOCK_WEIGHTS) * BLOCK_BYTES;
}

export function quantizeQ8(weights: Float32Array): Uint8Array {
  const bytes = new Uint8Array(q8Bytes(weights.length));
  const view = new DataView(bytes.buffer);
  for (let start = 0, at = 0; start < weights.length; start += BLOCK_WEIGHTS, at += BLOCK_BYTES) {
    let largest = 0;
    for (let i = 0; i < BLOCK_WEIGHTS; i++) largest = Math.max(largest, Math.abs(weights[start + i] ?? 0));
    view.setFloat16(at, largest / 127, true);
    const steps = largest === 0 ? 0 : 127 / largest;
    for (let i = 0; i < BLOCK_WEIGHTS; i++) bytes[at + 2 + i] = Math.floor((weights[start + i] ?? 0) * steps + 0.5);
  }
  return bytes;
}
