import './wordings.css';
import { useMemo, type ReactNode } from 'react';
import type { Run } from '../../../core/probes/run';
import { wordingsOf } from '../../../core/probes/settings';
import {
  WORDING_IN_WORDS,
  wordingEffect,
  wordingsOfAnswers,
  type WordingEffect,
  type WordingVerdict,
} from '../../../core/probes/wordings';
import { formatPercent, shorten } from '../../../core/text';
import { Badge, type Tone } from '../../kit/Badge';
import { wordingName } from './names';
import type { ShownScoring } from './use-scoring';

const WORDING_SHOWN = 240;
const ANSWER_SHOWN = 120;
const MOST_LISTED = 4;

const TONES: Record<WordingVerdict, Tone> = { moves: 'warn', holds: 'ok', unassessed: 'neutral' };

const LACKS: Record<NonNullable<WordingEffect['lack']>, string> = {
  answers: 'A wording has too few answers that could be compared.',
  meaning:
    'The answers were compared only by their words, which follow the words of the prompt. Score them by “Same meaning”, or ask for a short answer.',
  samples: 'So few samples could not show an effect. Take at least 4 of each wording.',
};

function detailOf({ verdict, p = 1, lack }: WordingEffect): string {
  if (lack) return LACKS[lack];
  const often = p < 0.001 ? 'under 0.1%' : formatPercent(p, p < 0.1 ? 1 : 0);
  if (verdict === 'moves')
    return `Chance alone sets the wordings this far apart ${often} of the time.`;
  const found =
    p === 1
      ? 'The answers differ no more between the wordings than within them.'
      : `Chance alone sets the wordings this far apart ${often} of the time.`;
  return `${found} A small effect would take more samples to show.`;
}

/** Counts some answers by their group or, where there are no groups, by their text. Most come first. */
function tally(members: number[], { analysis, question }: ShownScoring): [string, number][] {
  const counts = new Map<unknown, [string, number]>();
  for (const member of members) {
    const group = analysis?.groups.find((each) => each.members.includes(member));
    const text = question.answers[member]!;
    const [label, count] = counts.get(group ?? text) ?? [group?.label ?? text, 0];
    counts.set(group ?? text, [label, count + 1]);
  }
  return [...counts.values()].sort((a, b) => b[1] - a[1]);
}

function AnswerCounts({
  members,
  scoring,
}: {
  members: number[];
  scoring: ShownScoring;
}): ReactNode {
  if (members.length === 0) return <p className="muted">No usable answer</p>;
  const counts = tally(members, scoring);
  const rest = counts.slice(MOST_LISTED).reduce((sum, [, count]) => sum + count, 0);
  const checks = scoring.analysis?.correct;
  const checked = members.flatMap((member) => checks?.[member]?.right ?? []);
  return (
    <ul className="plain-list wording-answers">
      {counts.slice(0, MOST_LISTED).map(([label, count], index) => (
        <li key={index}>
          <span className="muted figure">
            {count} of {members.length}
          </span>{' '}
          <strong dir="auto">{shorten(label, ANSWER_SHOWN)}</strong>
        </li>
      ))}
      {rest > 0 && <li className="muted">and {rest} more</li>}
      {checked.length > 0 && (
        <li className="muted small figure">
          {checked.filter(Boolean).length} of {checked.length} right
        </li>
      )}
    </ul>
  );
}

/** Says whether the wording moves the answer, and shows the answers by wording. */
export function Wordings({ run, scoring }: { run: Run; scoring: ShownScoring }): ReactNode {
  const { pairs } = scoring;
  const effect = useMemo(() => wordingEffect({ ...run, pairs }), [run, pairs]);
  if (!effect) return null;
  const wordings = wordingsOfAnswers(run);
  return (
    <section className="stack tight" aria-label="Wordings">
      <h2>Wordings</h2>
      <div className="card stack tight wordings">
        <div className="row">
          <Badge tone={TONES[effect.verdict]}>{WORDING_IN_WORDS[effect.verdict]}</Badge>
        </div>
        <p className="muted">{detailOf(effect)}</p>
        <ol className="plain-list" aria-label="Answers by wording">
          {wordingsOf(run.settings).map(({ prompt }, wording) => (
            <li key={wording}>
              <div>
                <p className="muted small">{wordingName(wording)}</p>
                <p dir="auto">{shorten(prompt, WORDING_SHOWN)}</p>
              </div>
              <AnswerCounts
                members={wordings.flatMap((own, answer) => (own === wording ? answer : []))}
                scoring={scoring}
              />
            </li>
          ))}
        </ol>
      </div>
    </section>
  );
}
