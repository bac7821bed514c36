/**
 * In recorded answers to several prompts an episode is one prompt of a run, so the start of their
 * change is better told by its time.
 */
import { valueAt, type Episodes } from '../episodes/columns';
import { TIME } from '../episodes/fields';
import { formatCount } from '../text';

export interface Onset {
  episode: number;
  time?: number;
}

export function onsetAt(episodes: Episodes, episode: number): Onset {
  return { episode, time: valueAt(episodes, TIME, episode - 1) };
}

/** Replaces "Since run N" by the onset's time or episode, if the onset is known. */
export function dateChange(
  sentence: string,
  onset: Onset | null | undefined,
  formatTime: (time: number) => string,
): string {
  if (!onset) return sentence;
  const { episode, time } = onset;
  const start = time === undefined ? `episode ${formatCount(episode)}` : formatTime(time);
  return sentence.replace(/^Since (?:run|episode) [\d,]*\d/, `Since ${start}`);
}
