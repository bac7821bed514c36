const HOUR = 3_600_000;

/**
 * What someone would write in place of the engine: one pass for a rule with no gaps, unknowns or
 * expressions to mind. It fires above `on` and notes each state, firing and notice.
 */
export function handWritten(values, times, { on, clear = Infinity, critical, wait = 1, keep = 0 }) {
  const states = new Uint8Array(values.length);
  const [firings, notices] = [[], []];
  let [state, held, calm, noticedAt] = [0, 0, 0, 0];
  for (let at = 0; at < values.length; at++) {
    const value = values[at];
    if (state < 2) {
      held = value > on ? held + 1 : 0;
      state = held === 0 ? 0 : held < wait ? 1 : value > critical ? 3 : 2;
      if (state > 1) {
        firings.push(at + 1);
        notices.push(at + 1);
        noticedAt = times[at];
      }
    } else if ((calm = value <= on && value < clear ? calm + 1 : 0) > keep) {
      state = held = calm = 0;
      notices.push(at + 1);
    } else if ((state === 2 && value > critical) || times[at] - noticedAt >= HOUR) {
      if (value > critical) state = 3;
      notices.push(at + 1);
      noticedAt = times[at];
    }
    states[at] = state;
  }
  return { states, firings, notices };
}

/** For each pack, its rules in order: the column that each reads, and its bounds as stored. */
export const BY_HAND = {
  starters: [
    ['answers_changed', { on: 0, critical: Infinity }],
    ['ci_ema_out', { on: 29490, clear: 19660, critical: Infinity, wait: 3 }],
    ['ghost_confirmed', { on: 0, critical: 0, keep: 3 }],
    ['fault', { on: 0, critical: 0, wait: 2 }],
  ],
  ci1t: [
    ['ci_out', { on: 29490, critical: 45875 }],
    ['ci_ema_out', { on: 29490, critical: 45875 }],
    ['al_out', { on: 2, critical: 3 }],
    ['ghost_confirmed', { on: 0, critical: 0 }],
    ['fault', { on: 0, critical: 0 }],
  ],
};
