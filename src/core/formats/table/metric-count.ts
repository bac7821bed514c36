import { checkLimit } from '../limits';
import type { TableColumn } from './columns';

/** Counts metrics and their cells row by row, so that a limit is refused as soon as it is passed. */
export class MetricCount {
  /** For each metric, the series that have it. */
  private readonly holders = new Map<TableColumn, Set<number>>();
  private readonly series: { rows: number; metrics: number }[] = [];
  private cells = 0;

  /** `filled` lists the metric columns in which the row has a number. */
  addRow(id: number, filled: readonly TableColumn[]): void {
    const series = (this.series[id] ??= { rows: 0, metrics: 0 });
    for (const column of filled) {
      let holders = this.holders.get(column);
      if (holders?.has(id) || column.tally!.numbers <= column.tally!.texts) continue;
      if (!holders) this.holders.set(column, (holders = new Set()));
      checkLimit('metrics', this.holders.size);
      holders.add(id);
      series.metrics++;
      // A gap takes as much memory as a value.
      this.cells += series.rows;
    }
    series.rows++;
    if (series.metrics > 0) checkLimit('metricValues', (this.cells += series.metrics));
  }
}
