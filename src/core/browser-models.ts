/** The models that can run in this browser, and the exact files that Waver downloads for each. */

export interface PinnedFile {
  /** The path in the model's repository. */
  path: string;
  bytes: number;
  sha256: string;
}

export interface BrowserModel {
  label: string;
  /** What the model is for, as a sentence. */
  purpose: string;
  /** What changes when the model is removed. */
  withoutIt: string;
  hub: string;
  repository: string;
  revision: string;
  /** The files, by the part that each plays. */
  files: Record<string, PinnedFile>;
  /** The size of the program that runs the model, which comes from the app's own host. */
  runtimeBytes: number;
}

export const BROWSER_MODELS = {
  chat: {
    label: 'Chat model',
    purpose:
      'A small model to probe without a key or a server: SmolLM2-360M-Instruct, or any GGUF file.',
    withoutIt:
      'Its runs and series stay. Probes, suites and monitors that ask it fail until the same file is back.',
    hub: 'https://huggingface.co',
    repository: 'HuggingFaceTB/SmolLM2-360M-Instruct-GGUF',
    revision: '593b5a2e04c8f3e4ee880263f93e0bd2901ad47f',
    files: {
      model: {
        path: 'smollm2-360m-instruct-q8_0.gguf',
        bytes: 386_404_992,
        sha256: '48ab3034d0dd401fbc721eb1df3217902fee7dab9078992d66431f09b7750201',
      },
    },
    runtimeBytes: 10_500_000,
  },
  meaning: {
    label: 'Meaning model',
    purpose:
      'Tells whether English prose answers agree or conflict, without sending them anywhere.',
    withoutIt:
      'Runs that were checked keep their verdicts. Probes, suites and monitors that use the method meaning go on, but their prose answers are not assessed until the model is back.',
    hub: 'https://huggingface.co',
    repository: 'cross-encoder/nli-deberta-v3-xsmall',
    revision: 'a150876415327c80daeff35ca6f68f5ed8cf5c24',
    files: {
      tokenizer: {
        path: 'tokenizer.json',
        bytes: 8_656_624,
        sha256: '5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964',
      },
      model: {
        path: 'onnx/model_quint8_avx2.onnx',
        bytes: 87_377_068,
        sha256: '21b14751a95520953bfcc607ceeb617de7cbeaeb6d60f4c8966716c743985337',
      },
    },
    runtimeBytes: 15_000_000,
  },
} satisfies Record<string, BrowserModel>;

export type ModelId = keyof typeof BROWSER_MODELS;

/** A browser holds one meaning model, and any number of chat models, each under its checksum. */
export type ModelKey = 'meaning' | `chat/${string}`;

/** What is known of a model that this browser holds. */
export interface InstalledModel {
  source: 'download' | 'disk';
  bytes: number;
  /** When it was added. */
  time: number;
  /** The name by which endpoints ask for a chat model. */
  name?: string;
}

export type InstalledModels = Partial<Record<ModelKey, InstalledModel>>;

const LONGEST_STEM = 60;

export function kindOf(key: ModelKey): ModelId {
  return key === 'meaning' ? key : 'chat';
}

/** The name ends in the file's checksum, so another file of the same name is another model. */
export function chatModelName(path: string, checksum: number): string {
  const stem = [...path.replace(/\.gguf$/i, '').trim()].slice(0, LONGEST_STEM).join('');
  return `${stem}@${(checksum >>> 0).toString(16).padStart(8, '0')}`;
}

/** Only the checksum counts, so a file that comes back under another name is found again. */
export function chatModelKey(name: string): ModelKey {
  return `chat/${name.split('@').at(-1)}`;
}

/** Lists the chat models, oldest first. */
export function chatModelsIn(models: InstalledModels): Required<InstalledModel>[] {
  return Object.values(models)
    .filter((model): model is Required<InstalledModel> => model?.name !== undefined)
    .sort((a, b) => a.time - b.time);
}

export function fileUrl({ hub, repository, revision }: BrowserModel, { path }: PinnedFile): string {
  return `${hub}/${repository}/resolve/${revision}/${path}`;
}

export function downloadBytes({ files }: BrowserModel): number {
  return Object.values(files).reduce((sum, { bytes }) => sum + bytes, 0);
}
