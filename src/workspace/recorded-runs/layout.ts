/** Which rows of which model make each cell of a run's grid. No answer is read for this. */
import { groupBy } from '../../core/group-by';
import type { SeriesRun } from './series-runs';

/** One row of the grid: for each model, the episodes that asked this prompt, if any did. */
export type Line = (number[] | undefined)[];

/** The lines from `start` up to `end`, which are scored and held in memory together. */
export interface Part {
  start: number;
  end: number;
}

export interface Layout {
  lines: Line[];
  parts: Part[];
}

/** These bound the time and the memory that one grid takes, whatever the size of its run. */
const PART = { lines: 2500, rows: 10_000, work: 8_000_000 };

function linesOf(runs: readonly SeriesRun[]): Line[] {
  const lines = new Map<string, Line>();
  runs.forEach(({ episodes, index: { promptOf, saidKeys } }, column) => {
    // Prompts that differ only in their instructions or tools meet those of another model in order.
    const met = new Map<string, number>();
    for (const [prompt, cell] of groupBy(episodes, (episode) => promptOf[episode]!)) {
      const said = saidKeys[prompt]!;
      const turn = met.get(said) ?? 0;
      met.set(said, turn + 1);
      const key = turn === 0 ? said : `${said} ${turn}`;
      if (!lines.has(key)) lines.set(key, new Array<undefined>(runs.length).fill(undefined));
      lines.get(key)![column] = cell;
    }
  });
  return [...lines.values()];
}

function partsOf(lines: readonly Line[], runs: readonly SeriesRun[]): Part[] {
  const parts: Part[] = [];
  let [start, rows, work] = [0, 0, 0];
  lines.forEach((line, position) => {
    line.forEach((cell = [], column) => {
      rows += cell.length;
      for (const episode of cell) work += runs[column]!.index.workOf[episode]!;
    });
    const end = position + 1;
    if (end < lines.length && end - start < PART.lines && rows < PART.rows && work < PART.work)
      return;
    parts.push({ start, end });
    [start, rows, work] = [end, 0, 0];
  });
  return parts;
}

export function layOut(runs: readonly SeriesRun[]): Layout {
  const lines = linesOf(runs);
  return { lines, parts: partsOf(lines, runs) };
}
