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

/** What is known of a model that this browser holds. */
export interface InstalledModel {
  source: 'download' | 'disk';
  bytes: number;
  /** When it was added. */
  time: number;
}

export type InstalledModels = Partial<Record<ModelId, InstalledModel>>;

export function fileUrl({ hub, repository, revision }: BrowserModel, { path }: PinnedFile): string {
  return `${hub}/${repository}/resolve/${revision}/${path}`;
}

export function downloadBytes({ files }: BrowserModel): number {
  return Object.values(files).reduce((sum, { bytes }) => sum + bytes, 0);
}
