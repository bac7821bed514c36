/** What can be told of a chat model's file without its runtime. */
import CRC32 from 'crc-32';
import { chatModelName } from '../../core/browser-models';
import type { Task } from '../../core/task';

// The runtime cannot address a longer file.
const LARGEST_BYTES = 2 ** 31 - 1;
const ONE_OF_SEVERAL = /-\d{5}-of-(?!00001)\d{5}\.gguf$/i;

/** Throws an error for the user if the file cannot be a model that runs here. */
export async function checkGguf(file: File): Promise<void> {
  const { name, size } = file;
  if (size === 0) throw new Error(`${name} is empty. Download it again, or choose another file.`);
  if ((await file.slice(0, 4).text()) !== 'GGUF') {
    throw new Error(
      `${name} is not a GGUF model: it does not start as one does. Choose the .gguf file of a chat model.`,
    );
  }
  if (size > LARGEST_BYTES || ONE_OF_SEVERAL.test(name)) {
    const why =
      size > LARGEST_BYTES ? `is ${(size / 1e9).toFixed(1)} GB` : 'is one part of a split model';
    throw new Error(
      `${name} ${why}, and a model in this browser must be one file of at most 2.1 GB. Choose a smaller one, or serve this one with llama.cpp or Ollama.`,
    );
  }
}

/** Names a model by its file's name and contents. The file is read in pieces, never held whole. */
export async function nameGguf(
  path: string,
  file: Blob,
  { signal, report }: Task,
): Promise<string> {
  const reader = (file.stream() as ReadableStream<Uint8Array>).getReader();
  let [checksum, length, reported] = [0, 0, 0];
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    signal.throwIfAborted();
    checksum = CRC32.buf(piece.value, checksum);
    length += piece.value.length;
    const fraction = Math.floor((100 * length) / file.size) / 100;
    if (fraction > reported) report({ label: 'Reading the file', fraction });
    reported = fraction;
  }
  return chatModelName(path, checksum);
}
