import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { createEntailer } from '../../../src/io/meaning/entailer';
import { pickModelFiles } from '../../../src/io/meaning/model-files';

test.each([
  [['config.json', 'model.onnx', 'tokenizer.json'], 'model.onnx'],
  [
    ['onnx/model.onnx', 'onnx/model_quint8_avx2.onnx', 'tokenizer.json'],
    'onnx/model_quint8_avx2.onnx',
  ],
  [['old/tokenizer.json', 'tokenizer.json', 'onnx\\nli.ONNX'], 'onnx\\nli.ONNX'],
])('the model among %j is %s', (paths, model) =>
  expect(pickModelFiles(paths)).toEqual({ model, tokenizer: 'tokenizer.json' }),
);

test.each([
  [['model.safetensors', 'tokenizer.json'], 'lack an .onnx file.'],
  [['model.onnx', 'tokenizer_config.json'], 'lack tokenizer.json.'],
  [[], 'lack an .onnx file and tokenizer.json.'],
])('%j %s', (paths, message) => expect(() => pickModelFiles(paths)).toThrow(message));

const bytes = (text) => new TextEncoder().encode(text);
const wasm = readFileSync(
  createRequire(import.meta.url).resolve('onnxruntime-web/ort-wasm-simd-threaded.wasm'),
);
const TOKENIZER = JSON.stringify({
  added_tokens: [],
  normalizer: null,
  pre_tokenizer: null,
  post_processor: null,
  decoder: null,
  model: { type: 'WordPiece', vocab: { '[UNK]': 0, a: 1 }, unk_token: '[UNK]' },
});

test.each([
  ['<html>', 'tokenizer.json is not a tokenizer'],
  ['{}', 'tokenizer.json is not a tokenizer'],
  [TOKENIZER, '.onnx file could not be loaded'],
])('files that are no model get a clear error: %#', async (tokenizer, message) => {
  await expect(
    createEntailer({ model: bytes('junk'), tokenizer: bytes(tokenizer), wasm }),
  ).rejects.toThrow(message);
});
