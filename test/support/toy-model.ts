/**
 * A real ONNX model of a few hundred bytes, which passes the check that a model from disk must pass.
 * It sums a row of scores for each word: "nobody" and "never" contradict, and all else is entailed.
 */
const [FLOAT, INT64] = [1, 7];
const ROWS = { '[UNK]': [0, 0, 0], '[CLS]': [0, 9, 0], '[SEP]': [0, 0, 0], a: [0, 0, 0] };

const varint = (value) => (value < 128 ? [value] : [(value & 127) | 128, ...varint(value >> 7)]);

/** Encodes a protocol buffer from pairs of a field's number and its value. */
function message(...fields) {
  const encode = ([field, value]) => {
    if (typeof value === 'number') return Buffer.from([field << 3, ...varint(value)]);
    const bytes = Buffer.from(value);
    return Buffer.concat([Buffer.from([(field << 3) | 2, ...varint(bytes.length)]), bytes]);
  };
  return Buffer.concat(fields.map(encode));
}

function onnxOf(rows) {
  const node = (op, a, b, output) => [1, message([1, a], [1, b], [2, output], [4, op])];
  const constant = (name, type, dims, { buffer }) => [
    5,
    message(...dims.map((size) => [1, size]), [2, type], [8, name], [9, Buffer.from(buffer)]),
  ];
  const port = (name, type) => message([1, name], [2, message([1, message([1, type])])]);
  const graph = message(
    node('Gather', 'table', 'input_ids', 'rows'),
    node('ReduceSum', 'rows', 'axes', 'logits'),
    [2, 'toy'],
    constant('table', FLOAT, [rows.length, 3], new Float32Array(rows.flat())),
    constant('axes', INT64, [1], new BigInt64Array([1n])),
    [11, port('input_ids', INT64)],
    [12, port('logits', FLOAT)],
  );
  return message([1, 8], [7, graph], [8, message([2, 17])]);
}

function tokenizerOf(words) {
  return JSON.stringify({
    added_tokens: [],
    normalizer: { type: 'Lowercase' },
    pre_tokenizer: { type: 'BertPreTokenizer' },
    post_processor: { type: 'BertProcessing', cls: ['[CLS]', 1], sep: ['[SEP]', 2] },
    decoder: null,
    model: {
      type: 'WordPiece',
      unk_token: '[UNK]',
      continuing_subword_prefix: '##',
      vocab: Object.fromEntries(words.map((word, id) => [word, id])),
    },
  });
}

/** The two files, as Playwright's `setInputFiles` takes them. A blind model sees no contradiction. */
export function toyModelFiles({ blind = false } = {}) {
  const denial = [blind ? 0 : 30, 0, 0];
  const rows = { ...ROWS, nobody: denial, never: denial };
  const file = (name, data) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(data) });
  return [
    file('toy.onnx', onnxOf(Object.values(rows))),
    file('tokenizer.json', tokenizerOf(Object.keys(rows))),
  ];
}
