import { namesAnswers } from '../answers/headings';
import { OWN_KINDS } from '../format-names';
import { nameIn } from '../table/node-names';
import { asText } from '../tools/call-parts';
import type { Shape } from './shape';

/** `{"scores": [...]}` holds plain numbers, unless it is a probe result. */
export const scoreList: Shape = {
  label: OWN_KINDS.scores,
  open: (context) => (value, series) => {
    if (!Array.isArray(value.scores)) return false;
    // A logged call may list its grades under this key, as Langfuse's traces do.
    const hasNumbers = value.scores.some((score) => Number.isFinite(Number(asText(score))));
    if (!hasNumbers && namesAnswers(Object.keys(value))) return false;
    context.collector.scores.takeRunLength(value, value.scores.length);
    context.list(value.scores, series ?? nameIn(value));
    return true;
  },
};
