import type { Collector } from '../table/collector';
import type { Cell } from '../text/csv-records';

/** Reads one row below the header. */
export type RowReader = (cells: Cell[]) => void;

/** One way in which another tool lays out a table. */
export interface TableLayout {
  /** The format's name, such as "promptfoo". */
  label: string;
  /** Whether these are the layout's headings. It also decides which row is the header. */
  fits: (headings: readonly string[]) => boolean;
  open: (headings: readonly string[], collector: Collector) => RowReader;
}
