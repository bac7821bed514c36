import type { Shape } from './shape';

/** An object with a CI of its own is an episode, even if it also holds scores or answers. */
export const scoredEpisode: Shape = {
  open: (context) => (value, series) => {
    if (!('ci_out' in value || 'ci' in value)) return false;
    context.episode(value, series);
    return true;
  },
};
