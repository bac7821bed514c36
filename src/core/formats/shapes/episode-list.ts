import { nameIn } from '../table/node-names';
import type { Shape } from './shape';

/** `{"episodes": [...]}` is one series, which a key beside the list may name. */
export const episodeList: Shape = {
  open: (context) => (value, series) => {
    if (!Array.isArray(value.episodes)) return false;
    context.collector.leftovers.warnOfRecordsBeside(value, 'episodes');
    context.list(value.episodes, series ?? nameIn(value));
    return true;
  },
};
