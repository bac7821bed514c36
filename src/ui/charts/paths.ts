import type { Point } from '../../core/episodes/decimate';

// Shorter numbers make a path quicker to write and to parse.
const tenths = (pixels: number): number => Math.round(pixels * 10) / 10;

/** SVG path data through points that are placed in pixels. A gap lifts the pen. */
export function linePath(placed: readonly Point[], stepped: boolean = false): string {
  let path = '';
  let isDown = false;
  for (const { x, y } of placed) {
    // The "h0" leaves a dot, under round caps, where a value has no neighbour.
    if (y !== null && !isDown) path += `M${tenths(x)} ${tenths(y)}h0`;
    else if (y !== null)
      path += `${stepped ? 'H' : 'L'}${tenths(x)}${stepped ? 'V' : ' '}${tenths(y)}`;
    isDown = y !== null;
  }
  return path;
}

/** `mark` is path data that is drawn from each point in place of a dot. */
export function dotsPath(placed: readonly Point[], mark: string = ''): string {
  return placed.map((point) => linePath([point]).replace('h0', mark || 'h0')).join('');
}

/** The area from each pixel's top to its bottom, in a piece for each run between gaps. */
export function envelopePath(placed: readonly Point[]): string {
  const runs: { x: number; top: number; bottom: number }[][] = [[]];
  for (const { x: exact, y } of placed) {
    const run = runs.at(-1)!;
    const x = Math.floor(exact) + 0.5;
    const last = run.at(-1);
    if (y === null) runs.push([]);
    else if (last?.x !== x) run.push({ x, top: y, bottom: y });
    else if (y < last.top) last.top = y;
    else if (y > last.bottom) last.bottom = y;
  }
  return runs
    .filter((run) => run.length > 0)
    .map((run) => {
      const out = run.map(({ x, top }) => ({ x, y: top }));
      const back = run.map(({ x, bottom }) => ({ x, y: bottom })).reverse();
      return `${linePath(out.concat(back))}Z`;
    })
    .join('');
}
