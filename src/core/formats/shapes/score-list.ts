import { nameIn } from '../table/node-names';
import type { Shape } from './shape';

/** `{"scores": [...]}` holds plain numbers, unless it is a probe result. */
export const scoreList: Shape = {
  label: 'scores',
  open: (context) => (value, series) => {
    if (!Array.isArray(value.scores)) return false;
    context.list(value.scores, series ?? nameIn(value));
    return true;
  },
};
