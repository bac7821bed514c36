/** Says which columns of which runs are compared with each other. */

/** How a column is named to a comparison. */
export interface ColumnSide {
  /** It is absent while the column has nothing whole to compare. */
  side?: string;
  /** The same column in the run before. */
  previous?: string;
}

export type Pair = { a: string; b: string };

export function pairsOf(sides: ColumnSide[]): Record<'first' | 'previous', Pair[]> {
  const pair = (a?: string, b?: string): Pair[] => (a && b ? [{ a, b }] : []);
  return {
    first: sides.slice(1).flatMap(({ side }) => pair(sides[0]!.side, side)),
    previous: sides.flatMap(({ side, previous }) => pair(previous, side)),
  };
}

interface SuiteRun {
  id: string;
  time: number;
  complete: boolean;
  columns: { id: string; label: string; error?: string }[];
}

/** A column that did not answer every prompt is not compared: a verdict on a part would pass for the whole. */
function sideOf({ id, complete, columns }: SuiteRun, index: number): string | undefined {
  return complete && columns[index] && !columns[index].error ? `suite:${id}:${index}` : undefined;
}

export function sidesOf(runs: SuiteRun[], shown: SuiteRun): ColumnSide[] {
  const earlier = runs.filter(({ time }) => time < shown.time);
  return shown.columns.map(({ id, label }, index) => {
    const sameIn = (run: SuiteRun): string | undefined =>
      sideOf(
        run,
        run.columns.findIndex((column) => column.id === id),
      ) ??
      sideOf(
        run,
        run.columns.findIndex((column) => column.label === label),
      );
    // A lone column that took another's place is compared with that one.
    const replaced = shown.columns.length === 1 ? earlier.map((run) => sideOf(run, 0)) : [];
    return {
      side: sideOf(shown, index),
      previous: [...earlier.map(sameIn), ...replaced].find(Boolean),
    };
  });
}
