import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { rememberingEntailer } from '../../core/agreement/meaning/remembering';
import type { Entailer } from '../../core/agreement/method';
import type { MeaningScorer } from '../../core/formats/types';
import { messageOf } from '../../core/text';
import { pickModelFiles, type ModelFiles } from '../../io/meaning/model-files';
import { createRowScorer } from '../../io/meaning/row-scorer';
import { Failure, fileFailure } from '../terminal';

// The published repository keeps its ONNX files in this folder.
const ONNX_FOLDER = 'onnx';

function unusable(folder: string, error: unknown): Failure {
  return new Failure(`Cannot use --meaning-model ${folder}. ${messageOf(error)}`);
}

/** The search stays shallow, since a mistaken folder may be a whole disk. */
async function pathsIn(folder: string): Promise<string[]> {
  const isFolder = await stat(folder).then(
    (entry) => entry.isDirectory(),
    () => undefined,
  );
  if (!isFolder) {
    const found = isFolder === undefined ? 'There is no such folder' : 'It is a file';
    throw unusable(
      folder,
      `${found}. Give the folder that holds the .onnx file and tokenizer.json.`,
    );
  }
  const names = await readdir(folder).catch((error: unknown) => {
    throw fileFailure('read', folder, error);
  });
  const inner = await readdir(join(folder, ONNX_FOLDER)).catch(() => []);
  return [...names, ...inner.map((name) => join(ONNX_FOLDER, name))];
}

async function readModelFiles(folder: string): Promise<ModelFiles<Uint8Array>> {
  const read = (name: string): Promise<Uint8Array> =>
    readFile(join(folder, name)).catch((error: unknown) => {
      throw fileFailure('read', join(folder, name), error);
    });
  const { model, tokenizer } = pickModelFiles(await pathsIn(folder));
  return { model: await read(model), tokenizer: await read(tokenizer) };
}

/** Loads the model at once, so that a bad folder fails on every input and not only on prose. */
async function loadModel(folder: string): Promise<Entailer> {
  try {
    const files = await readModelFiles(folder);
    return await (await import('./runtime')).startModel(files);
  } catch (error) {
    throw error instanceof Failure ? error : unusable(folder, error);
  }
}

export async function loadEntailer(folder: string): Promise<Entailer> {
  return rememberingEntailer(await loadModel(folder));
}

export async function loadMeaningScorer(folder: string): Promise<MeaningScorer> {
  const entail = await loadModel(folder);
  return createRowScorer(() => Promise.resolve(entail));
}
