/** The command loads this file, and the large runtime with it, only for `--method meaning`. */
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import wasmUrl from 'onnxruntime-web/ort-wasm-simd-threaded.wasm?url';
import type { Entailer } from '../../core/agreement/method';
import { createEntailer } from '../../io/meaning/entailer';
import type { ModelFiles } from '../../io/meaning/model-files';

export async function startModel(files: ModelFiles<Uint8Array>): Promise<Entailer> {
  // The command shares the 15 MB file of the built app. This script lies in dist/cli/assets.
  const wasm = await readFile(new URL(`../../app/assets/${basename(wasmUrl)}`, import.meta.url));
  return createEntailer({ ...files, wasm });
}
