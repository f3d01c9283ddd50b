import { createWriteStream } from 'node:fs';
import { type FileHandle, open, readFile, rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { GGMLQuantizationType } from '@huggingface/gguf';
import { type GgufTensor, ggufHeader, paddingAfter } from './gguf-header.ts';
import { bpeTokenizer, describeModel, llamaConfig } from './metadata.ts';
import { q8Bytes, quantizeQ8 } from './quantize.ts';
import { listTensors, readWeights, type SourceTensor } from './safetensors.ts';

const GGUF_NAMES: Record<string, string> = {
  'model.embed_tokens': 'token_embd',
  'model.norm': 'output_norm',
  lm_head: 'output',
  input_layernorm: 'attn_norm',
  'self_attn.q_proj': 'attn_q',
  'self_attn.k_proj': 'attn_k',
  'self_attn.v_proj': 'attn_v',
  'self_attn.o_proj': 'attn_output',
  post_attention_layernorm: 'ffn_norm',
  'mlp.gate_proj': 'ffn_gate',
  'mlp.up_proj': 'ffn_up',
  'mlp.down_proj': 'ffn_down',
};

type PlannedTensor = GgufTensor & { source: SourceTensor };

/** Rewrites a Llama checkpoint as a Q8_0 GGUF file, a few rows at a time. `target` appears only when complete. */
export async function convertToGguf(
  paths: { config: string; tokenizer: string; weights: string },
  target: string,
): Promise<void> {
  const config = llamaConfig.parse(JSON.parse(await readFile(paths.config, 'utf8')));
  const tokenizer = bpeTokenizer.parse(JSON.parse(await readFile(paths.tokenizer, 'utf8')));
  const partial = `${target}.${process.pid}.partial`;
  const file = await open(paths.weights);
  try {
    const tensors = (await listTensors(file)).map(plan);
    await pipeline(
      async function* () {
        yield ggufHeader(describeModel(config, tokenizer), tensors);
        for (const tensor of tensors)
          yield* convertTensor(file, tensor, config.hidden_size / config.num_attention_heads);
      },
      createWriteStream(partial, { flush: true }),
    );
    await rename(partial, target);
  } finally {
    await file.close();
    await rm(partial, { force: true });
  }
}

function plan(source: SourceTensor): PlannedTensor {
  const [, layer, part = ''] = /^(?:model\.layers\.(\d+)\.)?(.+)\.weight$/.exec(source.name) ?? [];
  if (!GGUF_NAMES[part]) throw new Error(`The tensor ${source.name} is not part of a Llama model.`);
  const name = `${layer ? `blk.${layer}.` : ''}${GGUF_NAMES[part]}.weight`;
  const { shape } = source;
  const [rows = 0, columns] = shape;
  // llama.cpp wants the norms, which are tiny, at full precision.
  if (columns === undefined) return { name, shape, source, type: GGMLQuantizationType.F32, bytes: rows * 4 };
  return { name, shape, source, type: GGMLQuantizationType.Q8_0, bytes: rows * q8Bytes(columns) };
}

async function* convertTensor(file: FileHandle, { name, shape, source, bytes }: PlannedTensor, headRows: number) {
  const [rows = 0, columns] = shape;
  if (columns === undefined) {
    yield new Uint8Array((await readWeights(file, source, 0, rows)).buffer);
  } else {
    const rotary = /\.attn_[qk]\./.test(name);
    const step = rotary ? headRows : 256;
    for (let row = 0; row < rows; row += step) {
      const weights = await readWeights(file, source, row * columns, Math.min(step, rows - row) * columns);
      yield quantizeQ8(rotary ? interleaveHalves(weights, columns) : weights);
    }
  }
  yield paddingAfter(bytes);
}

/** Transformers rotates row i of a head with row i + half; llama.cpp rotates neighbours. */
function interleaveHalves(head: Float32Array, columns: number): Float32Array {
  const rows = head.length / columns;
  const result = new Float32Array(head.length);
  for (let row = 0; row < rows; row++) {
    const from = (row >> 1) + (row % 2) * (rows / 2);
    result.set(head.subarray(from * columns, (from + 1) * columns), row * columns);
  }
  return result;
}
