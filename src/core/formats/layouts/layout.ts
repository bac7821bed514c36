import type { Collector } from '../table/collector';
import type { Cell } from '../text/csv-records';

/** Reads one row below the header. */
export type RowReader = (cells: Cell[]) => void;

/** One way in which another tool lays out a table. */
export interface TableLayout {
  /** The format's name, such as "promptfoo". */
  label: string;
  /**
   * Whether these are the layout's headings. It also decides which row is the header, and is given
   * `text`, the row as it is written, only once that is settled. `firstRow` is the row below it.
   */
  fits: (headings: readonly string[], text?: string, firstRow?: readonly Cell[]) => boolean;
  /** Whether the table is of measurements, so that no cell holds lines of free text. */
  isNumeric?: boolean;
  /** Whether the reader is given every row of any width, headers and what stands above them too. */
  readsHeaders?: boolean;
  open: (headings: readonly string[], collector: Collector) => RowReader;
}
