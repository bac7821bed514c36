/** A GGUF file of a few kilobytes that llama.cpp really runs. It says one of its words at random. */
const WIDTH = 32;
const ALIGNMENT = 32;
const TYPES = { uint32: 4, int32: 5, float32: 6, string: 8, array: 9 };
const TOKEN_TYPES = { word: 1, unknown: 2, control: 3, byte: 6 };
const TEMPLATE = '{% for message in messages %}{{ message.content }}\n{% endfor %}';

const typed = (Kind, values) => Buffer.from(Kind.from(values).buffer);
const u32 = (value) => typed(Uint32Array, [value]);
const u64 = (value) => typed(BigUint64Array, [BigInt(value)]);
const text = (value) => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);
const padded = (bytes) => Buffer.concat([bytes], Math.ceil(bytes.length / ALIGNMENT) * ALIGNMENT);

function valueOf(value) {
  if (typeof value === 'string') return [u32(TYPES.string), text(value)];
  if (Number.isInteger(value)) return [u32(TYPES.uint32), u32(value)];
  if (typeof value === 'number') return [u32(TYPES.float32), typed(Float32Array, [value])];
  const isText = typeof value[0] === 'string';
  const items = isText ? value.map(text) : [typed(Int32Array, value)];
  return [u32(TYPES.array), u32(isText ? TYPES.string : TYPES.int32), u64(value.length), ...items];
}

export function toyGguf({ name = 'toy.gguf', words = ['low', 'high'], metadata = {} } = {}) {
  const hex = (byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`;
  const tokens = [
    ['<unk>', TOKEN_TYPES.unknown],
    ['<s>', TOKEN_TYPES.control],
    ['</s>', TOKEN_TYPES.control],
    ...Array.from({ length: 256 }, (_, byte) => [hex(byte), TOKEN_TYPES.byte]),
    ...words.map((word) => [word, TOKEN_TYPES.word]),
  ];
  const fields = Object.entries({
    'general.architecture': 'llama',
    'llama.context_length': 4096,
    'llama.embedding_length': WIDTH,
    'llama.feed_forward_length': WIDTH,
    'llama.block_count': 1,
    'llama.attention.head_count': 1,
    'llama.attention.layer_norm_rms_epsilon': 1e-5,
    'tokenizer.ggml.model': 'llama',
    'tokenizer.ggml.tokens': tokens.map(([token]) => token),
    'tokenizer.ggml.token_type': tokens.map(([, type]) => type),
    'tokenizer.chat_template': TEMPLATE,
    ...metadata,
  }).filter(([, value]) => value !== undefined);

  // The layer adds nothing. A word leads to the end of the answer, and any other token to a word.
  const isWord = (row) => tokens[row][1] === TOKEN_TYPES.word;
  const tensors = [
    ['token_embd', tokens.length, (row) => (isWord(row) ? -1 : 1)],
    ['output', tokens.length, (row) => (isWord(row) ? 1 : -(tokens[row][0] === '</s>'))],
    ...['output_norm', 'blk.0.attn_norm', 'blk.0.ffn_norm'].map((part) => [part, 1, () => 1]),
    ...['attn_q', 'attn_k', 'attn_v', 'attn_output', 'ffn_gate', 'ffn_up', 'ffn_down'].map(
      (part) => [`blk.0.${part}`, WIDTH, () => 0],
    ),
  ];
  const head = [Buffer.from('GGUF'), u32(3), u64(tensors.length), u64(fields.length)];
  for (const [key, value] of fields) head.push(text(key), ...valueOf(value));
  let data = Buffer.alloc(0);
  for (const [part, rows, weightOf] of tensors) {
    head.push(text(`${part}.weight`), u32(2), u64(WIDTH), u64(rows), u32(0), u64(data.length));
    const weights = Array.from({ length: rows * WIDTH }, (_, at) =>
      weightOf(Math.floor(at / WIDTH)),
    );
    data = Buffer.concat([data, typed(Float32Array, weights)]);
  }
  const buffer = Buffer.concat([padded(Buffer.concat(head)), data]);
  return { name, mimeType: 'application/octet-stream', buffer };
}
