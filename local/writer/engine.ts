import { randomInt } from 'node:crypto';
import { HttpError } from '../http.ts';
import type { ChatRequest } from './chat-request.ts';
import { loadLlama, type Model } from './llama.ts';

export interface Completion {
  content: string;
  finishReason: 'stop' | 'length';
  promptTokens: number;
  cachedTokens: number;
  completionTokens: number;
}

export type Complete = (request: ChatRequest, signal: AbortSignal) => Promise<Completion>;

// Half of what the models allow. The largest needs 200 kB of memory for each token.
const CONTEXT_TOKENS = 4096;
// Reading a prompt cannot be interrupted, so it goes in slices and a caller who has left is noticed between them.
const SLICE_TOKENS = 128;

/** The result must not be called again until its last call has settled. */
export async function loadEngine(modelPath: string): Promise<Complete> {
  const { llama, threads, grammarState } = await loadLlama();
  const model = await llama.loadModel({ modelPath });
  const sequence = (await model.createContext({ contextSize: CONTEXT_TOKENS, threads })).getSequence();

  return async ({ messages, temperature, topP, seed = randomInt(2 ** 31), maxTokens, schema }, signal) => {
    const prompt = chatTokens(model, messages);
    const room = CONTEXT_TOKENS - 1 - prompt.length;
    if (room < 1) {
      throw new HttpError(400, `The maximum context length is ${CONTEXT_TOKENS} tokens; these are ${prompt.length}.`);
    }
    const grammar = schema && { grammarEvaluationState: await grammarState(model, schema) };

    // The last token is always read afresh, because that is what yields the first prediction.
    const known = prompt.slice(0, -1);
    await sequence.adaptStateToTokens(known, false);
    const cachedTokens = sequence.nextTokenIndex;
    for (let at = cachedTokens; at < known.length; at += SLICE_TOKENS) {
      signal.throwIfAborted();
      await sequence.evaluateWithoutGeneratingNewTokens(known.slice(at, at + SLICE_TOKENS));
    }

    const answer: number[] = [];
    let finishReason: Completion['finishReason'] = 'stop';
    for await (const token of sequence.evaluate(prompt.slice(-1), { temperature, topK: 40, topP, seed, ...grammar })) {
      signal.throwIfAborted();
      answer.push(token);
      // The grammar would go on to demand blank lines.
      if (schema && model.detokenize([token]).includes('}') && isJson(model.detokenize(answer))) break;
      if (answer.length >= Math.min(maxTokens ?? room, room)) {
        finishReason = 'length';
        break;
      }
    }
    const content = model.detokenize(answer);
    return { content, finishReason, promptTokens: prompt.length, cachedTokens, completionTokens: answer.length };
  };
}

/** ChatML. Only the markers are read as special tokens, so no message can close its turn or open another. */
function chatTokens(model: Model, messages: ChatRequest['messages']): number[] {
  const turn = (text: string) => [...model.tokenize('<|im_start|>', true), ...model.tokenize(text, false)];
  const end = model.tokenize('<|im_end|>\n', true);
  return [...messages.flatMap(({ role, content }) => [...turn(`${role}\n${content}`), ...end]), ...turn('assistant\n')];
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
