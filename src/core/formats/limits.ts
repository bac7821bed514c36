import { isContainer } from '../json';
import { formatCount } from '../text';
import { Refusal } from './refusal';

const counted = (most: number, what: string) => ({ most, name: `${formatCount(most)} ${what}` });

const LIMITS = {
  bytes: { most: 2 * 2 ** 30, name: '2 GB' },
  episodes: { most: 10e6, name: '10 million episodes' },
  metricValues: { most: 50e6, name: '50 million values of other metrics' },
  series: counted(1000, 'series'),
  metrics: counted(64, 'metrics'),
  columns: counted(10_000, 'columns'),
  nesting: counted(64, 'levels of nesting'),
  row: { most: 4 * 2 ** 20, name: '4 MB for one row (is a closing quote missing?)' },
  answers: { most: 512 * 2 ** 20, name: '512 MB of recorded answers' },
  entry: { most: 256 * 2 ** 20, name: '256 MB for one file in an archive' },
  unpacked: { most: 2 * 2 ** 30, name: '2 GB once unpacked' },
  whole: {
    most: 256 * 2 ** 20,
    name: '256 MB for a shape that is read whole (CSV, JSON Lines and arrays of episodes are not)',
  },
};

export function isPastLimit(limit: keyof typeof LIMITS, count: number): boolean {
  return count > LIMITS[limit].most;
}

export function checkLimit(limit: keyof typeof LIMITS, count: number): void {
  const { most, name } = LIMITS[limit];
  if (count > most) {
    throw new Refusal(`The input passes the limit of ${name}. Import it in smaller parts.`);
  }
}

export function checkNesting(value: unknown, depth: number): void {
  if (!isContainer(value)) return;
  checkLimit('nesting', depth);
  for (const inner of Object.values(value)) checkNesting(inner, depth + 1);
}
