/** Which files make up the meaning model. This file is apart from the runtime, which is large. */

/** Something for each file of the model, such as its name or its bytes. */
export interface ModelFiles<File> {
  /** The ONNX file. */
  model: File;
  /** The file tokenizer.json. */
  tokenizer: File;
}

// The published repository holds the model at several precisions, and these are the small ones.
const PREFERRED = ['model_quint8_avx2.onnx', 'model_quantized.onnx', 'model.onnx'];

const baseName = (path: string): string => path.split(/[/\\]/).at(-1)!.toLowerCase();

/** Picks the model's files from the paths in a folder. It throws if one of them is missing. */
export function pickModelFiles(paths: readonly string[]): ModelFiles<string> {
  const nearestFirst = paths.toSorted((a, b) => a.length - b.length);
  const named = (name: string): string | undefined =>
    nearestFirst.find((path) => baseName(path) === name);
  const model =
    PREFERRED.map(named).find(Boolean) ??
    nearestFirst.find((path) => baseName(path).endsWith('.onnx'));
  const tokenizer = named('tokenizer.json');
  if (model && tokenizer) return { model, tokenizer };
  const missing = [model ? [] : 'an .onnx file', tokenizer ? [] : 'tokenizer.json'].flat();
  throw new Error(
    `The meaning model is an .onnx file with its tokenizer.json, and these files lack ${missing.join(' and ')}.`,
  );
}
