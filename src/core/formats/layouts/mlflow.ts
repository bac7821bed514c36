import { headingWeight, keyOf } from '../table/headings';
import { labelledName, namedIfSeveral, pointWriter } from '../table/points';
import type { TableLayout } from './layout';

const COLUMNS = [/^run_(id|uuid)$/, /^(key|metric)$/, /^value$/, /^step$/, /^timestamp$/];
const BOOKKEEPING = /^(|run|run_name|model_id|dataset_name|dataset_digest)$/;

function placesIn(headings: readonly string[]): { own: number[]; others: number[] } {
  const keys = headings.map(keyOf);
  const own = COLUMNS.map((column) => keys.findIndex((key) => column.test(key)));
  const others = [...keys.keys()].filter((at) => !own.includes(at) && !BOOKKEEPING.test(keys[at]!));
  return { own, others };
}

/** MLflow's download of a chart has a row for each point. A series is a run and a key. */
export const mlflow: TableLayout = {
  label: 'MLflow',
  isNumeric: true,
  fits(headings) {
    if (!headings.some((heading) => /^run.(uu)?id$/i.test(heading))) return false;
    const { own, others } = placesIn(headings);
    // A table that also has a heading such as `series` or `ci` is somebody's own.
    return !own.includes(-1) && others.every((at) => headingWeight(headings[at]!) === 0);
  },
  open(headings, collector) {
    const { own, others } = placesIn(headings);
    const further = others.map((at) => headings[at]!);
    const write = pointWriter(collector, ['value', 'step'], further);
    const named = namedIfSeveral(collector.pass);
    return (cells) => {
      const [run, key, value, step, time, ...rest] = [...own, ...others].map((at) => cells[at]);
      write(named(labelledName(String(key ?? ''), [['run', run]])), time, [value, step, ...rest]);
    };
  },
};
