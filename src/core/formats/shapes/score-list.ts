import { OWN_KINDS } from '../format-names';
import { nameIn } from '../table/node-names';
import type { Shape } from './shape';

/** `{"scores": [...]}` holds plain numbers, unless it is a probe result. */
export const scoreList: Shape = {
  label: OWN_KINDS.scores,
  open: (context) => (value, series) => {
    if (!Array.isArray(value.scores)) return false;
    context.collector.scores.takeRunLength(value, value.scores.length);
    context.list(value.scores, series ?? nameIn(value));
    return true;
  },
};
