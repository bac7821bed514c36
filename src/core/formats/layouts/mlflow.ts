import { keyOf } from '../table/headings';
import { labelledName, namedIfSeveral, pointWriter } from '../table/points';
import type { TableLayout } from './layout';

const COLUMNS = [/^run_(id|uuid)$/, /^(key|metric)$/, /^value$/, /^step$/, /^timestamp$/];
/** A table with any other column is somebody's own, and keeps that column. */
const OTHERS = /^(|run|run_name|model_id|dataset_name|dataset_digest)$/;

/** MLflow's download of a chart has a row for each point. A series is a run and a key. */
export const mlflow: TableLayout = {
  label: 'MLflow',
  isNumeric: true,
  fits(headings) {
    if (headings.length < COLUMNS.length) return false;
    const keys = headings.map(keyOf).filter((key) => !OTHERS.test(key));
    return (
      keys.length === COLUMNS.length &&
      COLUMNS.every((column) => keys.some((key) => column.test(key)))
    );
  },
  open(headings, collector) {
    const places = COLUMNS.map((column) => headings.findIndex((each) => column.test(keyOf(each))));
    const write = pointWriter(collector, ['value', 'step']);
    const named = namedIfSeveral(collector.pass);
    return (cells) => {
      const [run, key, value, step, time] = places.map((place) => cells[place]);
      write(named(labelledName(String(key ?? ''), [['run', run]])), time, [value, step]);
    };
  },
};
