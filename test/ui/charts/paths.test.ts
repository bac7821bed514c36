import { expect, test } from 'vitest';
import { envelopePath, linePath } from '../../../src/ui/charts/paths';

const POINTS = [
  [10.1, 50],
  [10.84, 5],
  [11.2, null],
  [11.6, 30],
  [12, 20],
].map(([x, y]) => ({ x, y }));

test.each([
  ['a line', linePath(POINTS), 'M10.1 50h0L10.8 5M11.6 30h0L12 20'],
  ['steps', linePath(POINTS, true), 'M10.1 50h0H10.8V5M11.6 30h0H12V20'],
  ['an envelope', envelopePath(POINTS), 'M10.5 5h0L10.5 50ZM11.5 30h0L12.5 20L12.5 20L11.5 30Z'],
])('a gap breaks %s', (_, path, expected) => expect(path).toBe(expected));
