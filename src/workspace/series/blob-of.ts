import type { Task } from '../../core/task';
import { pacer } from '../pacing';

const PART_LENGTH = 2 ** 20;

/** Gathers text too long for one string, without holding up other calls. */
export async function blobOf(pieces: Iterable<string>, type: string, task: Task): Promise<Blob> {
  const pause = pacer(task.signal);
  const parts: Blob[] = [];
  let text = '';
  for (const piece of pieces) {
    text += piece;
    if (text.length < PART_LENGTH) continue;
    parts.push(new Blob([text]));
    text = '';
    task.report({ label: `Written ${parts.length} MB` });
    await pause();
  }
  return new Blob([...parts, text], { type });
}
