/** Compares two sides that have been read, and adds what only the workspace knows of them. */
import { compareSides, type Comparison, type Scoring } from '../../core/comparison';
import type { Progress, Task } from '../../core/task';
import { formatCount, plural } from '../../core/text';
import { scoreAnswers } from '../../io/models/scoring/score-answers';
import { pacer } from '../pacing';
import type { Workspace } from '../workspace';
import type { AnswersAddress, StoredSide } from './sides';

const REPORTS = 200;
const WITHOUT_MEANING =
  'These answers were scored by meaning, but compared here without the meaning model. Add it under Settings, so that prose can be compared.';

export interface Decided {
  title: string;
  comparison: Comparison<AnswersAddress>;
}

type Sides = readonly [before: StoredSide, after: StoredSide];

function withDistinctNames([before, after]: Sides): Sides {
  if (before.name !== after.name) return [before, after];
  const [first, second] =
    before.occasion === after.occasion ? ['before', 'after'] : [before.occasion, after.occasion];
  return [
    { ...before, name: `${before.name} (${first})` },
    { ...after, name: `${after.name} (${second})` },
  ];
}

function stopsIn(sides: Sides): string[] {
  return sides.flatMap(({ name, rows: { length }, planned = 0, error }) => {
    if (length >= planned && !error) return [];
    const size = `${name} has results for ${formatCount(length)} of its ${plural(planned, 'prompt')}.`;
    return error ? `${size} It was stopped. ${error}` : size;
  });
}

export async function decide(
  { entailer, models }: Workspace,
  read: Sides,
  { signal, report }: Task,
): Promise<Decided> {
  const sides = withDistinctNames(read);
  const wantsMeaning = sides.some(({ usedMeaning }) => usedMeaning);
  const hasMeaning = models ? !!models.store.installed.meaning : !!entailer;
  const method = wantsMeaning && hasMeaning ? 'meaning' : 'answer';
  const problems = new Set(wantsMeaning && !hasMeaning ? [WITHOUT_MEANING] : []);

  let fraction = 0;
  const pause = pacer(signal);
  const task = { signal, report: ({ label }: Progress) => report({ label, fraction }) };
  const scoring: Scoring = {
    async score(request) {
      const pairs = await scoreAnswers({ ...request, method }, undefined, task, { entailer });
      if (pairs.problem) problems.add(pairs.problem);
      return pairs;
    },
    pace(done, total) {
      fraction = done / total;
      if (done % Math.ceil(total / REPORTS) === 0) report({ label: 'Comparing', fraction });
      return pause();
    },
  };
  const comparison = await compareSides(...sides, scoring);
  const [before, after] = sides;
  const isOneSubject = before.subject && before.subject === after.subject;
  return {
    title: isOneSubject ? before.subject : `${after.name} against ${before.name}`,
    comparison: { ...comparison, notes: [...stopsIn(sides), ...comparison.notes, ...problems] },
  };
}
