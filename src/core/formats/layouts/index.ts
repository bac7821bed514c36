import type { Cell } from '../text/csv-records';
import { promptfooCsv } from '../tools/promptfoo-csv';
import { uqlmCsv } from '../tools/uqlm';
import { episodeTable } from './episode-table';
import { grafana } from './grafana';
import { influx } from './influx';
import { influxQl } from './influxql';
import type { TableLayout } from './layout';
import { mlflow } from './mlflow';
import { tensorboard } from './tensorboard';

/**
 * The first layout that fits a header reads its rows, and any other table holds episodes. A new
 * layout takes a file in this folder and a row here.
 */
const LAYOUTS: TableLayout[] = [
  promptfooCsv,
  uqlmCsv,
  influx,
  influxQl,
  mlflow,
  tensorboard,
  grafana,
  episodeTable,
];

export function layoutFor(
  headings: readonly string[],
  text?: string,
  firstRow?: readonly Cell[],
): TableLayout | undefined {
  return LAYOUTS.find((layout) => layout.fits(headings, text, firstRow));
}
