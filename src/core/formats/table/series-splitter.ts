import { missingColumn, type Column } from '../../episodes/columns';
import { isMetric } from '../../episodes/fields';
import type { GrowingList } from './growing-list';
import { checkLimit } from '../limits';
import type { ReadSeries } from '../types';

/** Splits the columns of a table among the series that its rows belong to. */
export class SeriesSplitter {
  readonly series: ReadSeries[];
  /** This holds each row's series and its position there, unless there is only one series. */
  private readonly places?: { ids: Column; positions: Uint32Array };
  private metricCells = 0;

  /** `seriesOfRow` holds indexes into `names`, and is unset for rows of the first series. */
  constructor(names: string[], rows: number, seriesOfRow: GrowingList) {
    this.series = names.map((name) => ({
      name,
      episodes: { length: names.length === 1 ? rows : 0, columns: new Map() },
      computed: [],
    }));
    if (names.length < 2) return;
    const ids = seriesOfRow.take(rows);
    const positions = new Uint32Array(rows);
    for (let row = 0; row < rows; row++)
      positions[row] = this.series[(ids[row] ||= 0)]!.episodes.length++;
    this.places = { ids, positions };
  }

  /** A series gets the column only if it has a value in it. */
  addColumn(name: string, values: Column): void {
    if (!this.places) {
      if (values.some((value) => !Number.isNaN(value))) this.give(0, name, values);
      return;
    }
    const { ids, positions } = this.places;
    const columnOfSeries = new Array<Column | undefined>(this.series.length);
    for (let row = 0; row < values.length; row++) {
      if (Number.isNaN(values[row])) continue;
      const id = ids[row]!;
      (columnOfSeries[id] ??= this.give(id, name))[positions[row]!] = values[row]!;
    }
  }

  private give(id: number, name: string, values?: Column): Column {
    const { length, columns } = this.series[id]!.episodes;
    // A gap takes as much memory as a value.
    if (isMetric(name)) checkLimit('metricValues', (this.metricCells += length));
    const column = values ?? missingColumn(name, length);
    columns.set(name, column);
    return column;
  }
}
