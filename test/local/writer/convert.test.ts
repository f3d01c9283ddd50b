import { mkdtemp, readdir, readFile, rm, truncate, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { GGMLQuantizationType, gguf } from '@huggingface/gguf';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { convertToGguf } from '../../../local/writer/convert/convert.ts';
import { quantizeQ8 } from '../../../local/writer/convert/quantize.ts';

const WIDTH = 32;

function dequantize(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  return Array.from({ length: (bytes.length / 34) * 32 }, (_, i) => {
    const block = Math.floor(i / 32) * 34;
    return view.getFloat16(block, true) * view.getInt8(block + 2 + (i % 32));
  });
}

/** Every weight in a row is that row's number modulo 100, which bfloat16 holds exactly. */
async function checkpoint(shapes) {
  const folder = await mkdtemp(join(tmpdir(), 'quillgate-convert-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const header = { __metadata__: { format: 'pt' } };
  const halves = [];
  for (const [name, shape] of Object.entries(shapes)) {
    const [rows, columns = 1] = shape;
    const floats = Float32Array.from({ length: rows * columns }, (_, i) => Math.floor(i / columns) % 100);
    header[name] = { dtype: 'BF16', shape, data_offsets: [halves.length * 2, (halves.length + floats.length) * 2] };
    for (const bits of new Uint32Array(floats.buffer)) halves.push(bits >>> 16);
  }
  const json = Buffer.from(JSON.stringify(header));
  const length = Buffer.from(BigUint64Array.of(BigInt(json.length)).buffer);
  const weights = Buffer.concat([length, json, Buffer.from(Uint16Array.from(halves).buffer)]);
  const config = {
    model_type: 'llama',
    bos_token_id: 0,
    eos_token_id: 0,
    hidden_size: WIDTH,
    intermediate_size: 64,
    max_position_embeddings: 128,
    num_attention_heads: 8,
    num_hidden_layers: 1,
    num_key_value_heads: 2,
    rms_norm_eps: 1e-5,
    rope_theta: 100_000,
    vocab_size: 3,
  };
  const tokenizer = {
    added_tokens: [{ id: 0 }],
    model: { type: 'BPE', vocab: { Ġa: 1, 7: 2, '<|im_end|>': 0 }, merges: ['Ġ a'] },
  };
  const paths = { config: join(folder, 'c'), tokenizer: join(folder, 't'), weights: join(folder, 'w') };
  await writeFile(paths.config, JSON.stringify(config));
  await writeFile(paths.tokenizer, JSON.stringify(tokenizer));
  await writeFile(paths.weights, weights);
  return { folder, paths, size: weights.length, target: join(folder, 'model.gguf') };
}

async function convert(shapes) {
  const { paths, target } = await checkpoint(shapes);
  await convertToGguf(paths, target);
  const { metadata, tensorInfos, tensorDataOffset } = await gguf(target, { allowLocalFile: true });
  const file = await readFile(target);
  const data = (name) => file.subarray(Number(tensorDataOffset + tensorInfos.find((t) => t.name === name).offset));
  const rows = (name, count) =>
    dequantize(data(name).subarray(0, count * 34))
      .filter((_, i) => i % WIDTH === 0)
      .map(Math.round);
  return { metadata, tensorInfos, data, rows };
}

test('describes the model and its tokenizer under the names llama.cpp reads', async () => {
  const { metadata } = await convert({ 'model.norm.weight': [WIDTH] });
  expect(metadata).toMatchObject({
    'general.architecture': 'llama',
    'llama.attention.head_count_kv': 2,
    'llama.rope.dimension_count': 4,
    'llama.rope.freq_base': 100_000,
    'tokenizer.ggml.tokens': ['<|im_end|>', 'Ġa', '7'],
    'tokenizer.ggml.token_type': [3, 1, 1],
    'tokenizer.ggml.merges': ['Ġ a'],
  });
});

test('quantizes matrices, keeps norms exact and aligns each tensor', async () => {
  const { tensorInfos, data, rows } = await convert({
    'model.embed_tokens.weight': [3, WIDTH],
    'model.layers.0.input_layernorm.weight': [WIDTH],
    'model.layers.0.mlp.up_proj.weight': [300, WIDTH],
  });
  expect(tensorInfos).toMatchObject([
    { name: 'token_embd.weight', shape: [32n, 3n], dtype: GGMLQuantizationType.Q8_0, offset: 0n },
    { name: 'blk.0.attn_norm.weight', shape: [32n], dtype: GGMLQuantizationType.F32, offset: 128n },
    { name: 'blk.0.ffn_up.weight', shape: [32n, 300n], dtype: GGMLQuantizationType.Q8_0, offset: 256n },
  ]);
  expect(data('blk.0.attn_norm.weight').readFloatLE(31 * 4)).toBe(31);
  expect(rows('blk.0.ffn_up.weight', 300)).toEqual(Array.from({ length: 300 }, (_, row) => row % 100));
});

test('interleaves the halves of each query and key head, and leaves values alone', async () => {
  const { rows } = await convert(
    Object.fromEntries(['q', 'k', 'v'].map((part) => [`model.layers.0.self_attn.${part}_proj.weight`, [8, WIDTH]])),
  );
  expect(rows('blk.0.attn_q.weight', 8)).toEqual([0, 2, 1, 3, 4, 6, 5, 7]);
  expect(rows('blk.0.attn_k.weight', 8)).toEqual([0, 2, 1, 3, 4, 6, 5, 7]);
  expect(rows('blk.0.attn_v.weight', 8)).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
});

test('refuses a tensor that it does not know', async () => {
  await expect(convert({ 'model.layers.0.self_attn.q_proj.bias': [WIDTH] })).rejects.toThrow('q_proj.bias');
});

test('leaves nothing behind when the weights are cut short', async () => {
  const { folder, paths, size, target } = await checkpoint({ 'model.embed_tokens.weight': [3, WIDTH] });
  await truncate(paths.weights, size - 2);
  await expect(convertToGguf(paths, target)).rejects.toThrow('cut short');
  expect((await readdir(folder)).sort()).toEqual(['c', 't', 'w']);
});

test('a quantized weight is within half a step, plus the rounding of the scale', async () => {
  await fc.assert(
    fc.property(fc.float32Array({ minLength: 32, maxLength: 32, min: -50, max: 50, noNaN: true }), (weights) => {
      const largest = Math.max(...weights.map(Math.abs));
      const tolerance = largest / 254 + largest * 2 ** -11 + 127 * 2 ** -25;
      return dequantize(quantizeQ8(weights)).every((weight, i) => Math.abs(weight - weights[i]) <= tolerance);
    }),
  );
});
