/** Fetches the pinned files of a model into memory. Nothing is stored here. */
import {
  downloadBytes,
  fileUrl,
  type BrowserModel,
  type PinnedFile,
} from '../../core/browser-models';
import type { Task } from '../../core/task';
import type { ModelBlobs } from './model-store';

const STALL_MS = 60_000;
const MEGABYTE = 1_000_000;
const FROM_DISK = 'Try again, or choose the files from disk.';

async function sha256Of(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

async function downloadFile(
  url: string,
  file: PinnedFile,
  signal: AbortSignal,
  onBytes: (count: number) => void,
): Promise<Blob> {
  const { host } = new URL(url);
  const connection = new AbortController();
  const watch = (): ReturnType<typeof setTimeout> => setTimeout(() => connection.abort(), STALL_MS);
  let stall = watch();
  const failing = (what: string) => (cause: unknown) => {
    signal.throwIfAborted();
    const why = connection.signal.aborted ? `${host} sent nothing for a minute.` : what;
    throw new Error(`${why} ${FROM_DISK}`, { cause });
  };
  const wrongFile = (how: string): Error =>
    new Error(
      `${host} sent a ${file.path} with the wrong ${how}, so it was not kept. ${FROM_DISK}`,
    );
  try {
    const response = await fetch(url, {
      signal: AbortSignal.any([signal, connection.signal]),
      // The hub refuses some referrers, and has no need to know where Waver is hosted.
      referrerPolicy: 'no-referrer',
      credentials: 'omit',
      // A copy in the browser's cache would outlast the model's removal.
      cache: 'no-store',
    }).catch(failing(`${host} could not be reached: you may be offline, or it may be blocked.`));
    if (!response.ok || !response.body)
      throw new Error(`${host} answered ${response.status} for ${file.path}. ${FROM_DISK}`);
    const reader = response.body.getReader();
    const bytes = new Uint8Array(file.bytes);
    let length = 0;
    for (;;) {
      const { done, value } = await reader.read().catch(failing('The download was cut short.'));
      if (done) break;
      clearTimeout(stall);
      stall = watch();
      if (length + value.length > file.bytes) throw wrongFile('size');
      bytes.set(value, length);
      length += value.length;
      onBytes(value.length);
    }
    if (length < file.bytes) throw wrongFile('size');
    if ((await sha256Of(bytes)) !== file.sha256) throw wrongFile('SHA-256 hash');
    return new Blob([bytes]);
  } finally {
    clearTimeout(stall);
    connection.abort();
  }
}

/** Rejects with an error for the user unless every file arrives with its pinned size and hash. */
export async function downloadModel(
  model: BrowserModel,
  { signal, report }: Task,
): Promise<ModelBlobs> {
  if (!(crypto.subtle as SubtleCrypto | undefined)) {
    throw new Error(
      'A download can be checked only when Waver is served over https or from localhost. Choose the files from disk instead.',
    );
  }
  const total = downloadBytes(model);
  let [received, reported] = [0, -1];
  const onBytes = (count: number): void => {
    received += count;
    const megabytes = Math.round(received / MEGABYTE);
    if (megabytes === reported) return;
    reported = megabytes;
    const label = `Downloading ${megabytes} of ${Math.round(total / MEGABYTE)} MB`;
    report({ label, fraction: received / total });
  };
  onBytes(0);
  const blobs: ModelBlobs = {};
  for (const [part, file] of Object.entries(model.files)) {
    blobs[part] = await downloadFile(fileUrl(model, file), file, signal, onBytes);
  }
  return blobs;
}
