import { keyOf } from '../table/headings';
import { pointWriter } from '../table/points';
import { DEFAULT_SERIES } from '../table/table';
import type { TableLayout } from './layout';

/** TensorBoard's download of one run's scalar. Only the file's name says which. */
export const tensorboard: TableLayout = {
  label: 'TensorBoard',
  isNumeric: true,
  fits: (headings) => headings.filter(Boolean).map(keyOf).join() === 'wall_time,step,value',
  open(headings, collector) {
    const start = headings.findIndex(Boolean);
    const write = pointWriter(collector, ['value', 'step']);
    return (cells) => write(DEFAULT_SERIES, cells[start], [cells[start + 2], cells[start + 1]]);
  },
};
