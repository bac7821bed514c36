/** Runs the entailment model, by the same code in a browser's worker and in Node. */
import { Tokenizer } from '@huggingface/tokenizers';
import { env, InferenceSession, Tensor } from 'onnxruntime-web/wasm';
import type { Entailer } from '../../core/agreement/method';
import { messageOf } from '../../core/text';
import type { ModelFiles } from './model-files';

export interface EntailerBytes extends ModelFiles<Uint8Array> {
  /** The runtime, which is the file `onnxruntime-web/ort-wasm-simd-threaded.wasm`. */
  wasm: Uint8Array;
}

const MOST_TOKENS = 512;
// Tokens are shorter than this, so a longer text need not be read to its end.
const MOST_CHARACTERS = MOST_TOKENS * 16;
const LABELS = 3;
const NOT_THE_MODEL =
  'These files are not an entailment model with its tokenizer, such as cross-encoder/nli-deberta-v3-xsmall.';

type Encoder = (premise: string, hypothesis: string) => number[];

function encoderOf(file: Uint8Array): Encoder {
  const tokenizer = new Tokenizer(JSON.parse(new TextDecoder().decode(file)) as object, {});
  const idsOf = (text: string): number[] =>
    tokenizer.encode(text.slice(0, MOST_CHARACTERS), { add_special_tokens: false }).ids;
  // The library neither truncates nor frames an empty text, so the frame is taken from an example.
  const frame = tokenizer.encode('a', { text_pair: 'a' }).ids;
  const [word] = idsOf('a');
  const [first, second] = [frame.indexOf(word!), frame.lastIndexOf(word!)];
  const room = MOST_TOKENS - (frame.length - 2);
  return (premise, hypothesis) => {
    const [given, claimed] = [idsOf(premise), idsOf(hypothesis)];
    const kept = claimed.slice(0, Math.max(room / 2, room - given.length));
    return [
      ...frame.slice(0, first),
      ...given.slice(0, room - kept.length),
      ...frame.slice(first + 1, second),
      ...kept,
      ...frame.slice(second + 1),
    ];
  };
}

/** Runs one pair at a time, since the padding of a batch moves a quantised model's results. */
async function probabilitiesOf(session: InferenceSession, ids: number[]): Promise<number[]> {
  const inputs: Record<string, number[]> = { input_ids: ids, attention_mask: ids.map(() => 1) };
  const feeds = session.inputNames.map((name): [string, Tensor] => [
    name,
    new Tensor('int64', inputs[name] ?? ids.map(() => 0), [1, ids.length]),
  ]);
  const outputs = await session.run(Object.fromEntries(feeds));
  const logits = [...(outputs[session.outputNames[0]!]!.data as Float32Array)];
  if (logits.length !== LABELS || !logits.every(Number.isFinite))
    throw new Error(`The model does not give ${LABELS} scores for a pair of texts.`);
  const weights = logits.map((logit) => Math.exp(logit - Math.max(...logits)));
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}

async function attempt<Result>(
  problem: string,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (cause) {
    throw new Error(`${problem} (${messageOf(cause)})`, { cause });
  }
}

/** Loads the model, which takes seconds. It throws an error for the user if the files are no such model. */
export async function createEntailer({ model, tokenizer, wasm }: EntailerBytes): Promise<Entailer> {
  const encode = await attempt('The file tokenizer.json is not a tokenizer.', () =>
    encoderOf(tokenizer),
  );
  env.wasm.wasmBinary = wasm;
  env.wasm.numThreads = 1;
  env.logLevel = 'fatal';
  const session = await attempt('The .onnx file could not be loaded as a model.', () =>
    InferenceSession.create(model, { logSeverityLevel: 4 }),
  );
  const ask = (premise: string, hypothesis: string): Promise<number[]> =>
    probabilitiesOf(session, encode(premise, hypothesis));

  // Two plain cases show the order of the labels. Another kind of model, or the tokenizer of
  // another model, would load and give numbers too, but fails them.
  const labelFor = async (hypothesis: string): Promise<number> =>
    (await ask('A man is eating a pizza.', hypothesis)).findIndex((share) => share > 0.8);
  const [entails, contradicts] = await attempt(NOT_THE_MODEL, async () => {
    const found = [await labelFor('A man is eating.'), await labelFor('Nobody is eating.')];
    if (found.includes(-1) || found[0] === found[1])
      throw new Error('It cannot tell a plain contradiction from a plain consequence.');
    return found as [number, number];
  }).catch(async (error: unknown) => {
    await session.release();
    throw error;
  });
  const neutral = LABELS - entails - contradicts;

  return async (premise, hypothesis) => {
    const shares = await ask(premise, hypothesis);
    return {
      entails: shares[entails]!,
      contradicts: shares[contradicts]!,
      neutral: shares[neutral]!,
    };
  };
}
