/** The words in which Waver speaks of episodes to someone who has never heard of CI-1T. */

/**
 * Each has the plain word first and CI-1T's name second. The plain word must also be true of
 * imported values, whose formulas Waver does not know. Files, rules and the command keep CI-1T's names.
 */
export const WORDS = {
  ci: 'Disagreement (CI)',
  ema: 'Trend (EMA)',
  assessedEma: 'Assessed trend (EMA)',
  al: 'Caution level (AL)',
  warn: 'Flagged unsteady (warn)',
  fault: 'Failed to measure (fault)',
  faultCode: 'Cause of failure (fault code)',
  ghost: 'Steadily wrong (ghost)',
  suspect: 'Possibly wrong (ghost suspect)',
  streak: 'Wrong in a row (ghost streak)',
  stable: 'Stable',
  drift: 'Wavering (Drift)',
  flip: 'Unsteady (Flip)',
  collapse: 'Erratic (Collapse)',
  blind: 'Cannot judge (blind)',
  flaps: 'Brief firings (flaps)',
} as const;

/** The metrics that Waver measures from answers. Rules and files call each by its key. */
export const METRIC_WORDS = {
  unassessed: 'Pairs not assessed',
  conflict: 'Pairs in conflict',
  failed: 'Unusable samples',
  correct: 'Right answers',
  drift: 'Shift from baseline',
  answers_changed: 'Answers changed',
} as const;

/** Drops CI-1T's name from one of the `WORDS`, for a place that is narrow or has given it already. */
export function plainWord(label: string): string {
  return label.replace(/ \([^()]*\)$/, '');
}

/** Gives one of the `WORDS` as it stands within a sentence. */
export function inSentence(label: string): string {
  return label.charAt(0).toLowerCase() + label.slice(1);
}

const TERMS = { CI: WORDS.ci, EMA: WORDS.ema, AL: WORDS.al };

/**
 * Puts the plain word before each of CI-1T's names in a sentence that the command prints too. What
 * is quoted is the user's, and stays.
 */
export function sayPlainly(sentence: string): string {
  return sentence.replace(
    /"[^"]*"|“[^”]*”|`[^`]*`|(?<=^|(\.)? )(CI|EMA|AL)(?='s|[,.:]?(?: |$))/g,
    (quoted, stop: string | undefined, term: keyof typeof TERMS | undefined, at: number) => {
      if (!term) return quoted;
      return stop || at === 0 ? TERMS[term] : inSentence(TERMS[term]);
    },
  );
}

/** An episode that Waver got by probing is a run. An imported row may be anything, so it is not. */
export type EpisodeNoun = 'run' | 'episode';

/**
 * Puts a sentence that Waver wrote about episodes into `noun`. The engine words its sentences once,
 * for the command too. Whatever is quoted or part of a longer name is the user's, and stays.
 */
export function sayNoun(sentence: string, noun: EpisodeNoun): string {
  if (noun === 'episode') return sentence;
  return sentence.replace(
    /"[^"]*"|“[^”]*”|`[^`]*`|(?<![\w.-])(?:([Aa])n )?([Ee])pisode(s?)(?![\w-]|\.\w)/g,
    (quoted, article?: string, initial?: string, ending?: string) =>
      initial ? `${article ? `${article} ` : ''}${initial === 'E' ? 'R' : 'r'}un${ending}` : quoted,
  );
}
