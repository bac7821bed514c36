import type { Point } from '../../core/episodes/decimate';

/** The upper and lower edges of points that are placed in pixels. A gap breaks both. */
export function envelopeOf(placed: readonly Point[]): { upper: Point[]; lower: Point[] } {
  const upper: Point[] = [];
  const lower: Point[] = [];
  for (const { x: exact, y } of placed) {
    const x = Math.floor(exact) + 0.5;
    const [top, bottom] = [upper.at(-1), lower.at(-1)];
    if (y !== null && top?.x === x && top.y !== null) {
      top.y = Math.min(top.y, y);
      bottom!.y = Math.max(bottom!.y!, y);
    } else {
      upper.push({ x, y });
      lower.push({ x, y });
    }
  }
  return { upper, lower };
}
