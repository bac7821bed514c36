import type { ReactNode } from 'react';
import { Notice } from '../../kit/Notice';
import { useQuery } from '../../data/use-query';

interface Side {
  number: number;
  text: string;
}

const MARKS = ['del', 'ins'] as const;

export function WordDiff({ first, second }: { first: Side; second: Side }): ReactNode {
  const same = first.text === second.text;
  const { data, error } = useQuery(same ? undefined : { first, second }, async (api, pair) => ({
    numbers: [pair.first.number, pair.second.number],
    ...(await api.answers.diff(pair.first.text, pair.second.text)),
  }));
  if (same) return <p className="muted">These two are the same, character for character.</p>;
  if (error) return <Notice tone="critical">{error}</Notice>;
  if (!data) return null;
  const unmarked = data.sides.every((side) => side.every(({ changed }) => !changed));
  return (
    <>
      {data.gaveUp && <Notice>These are too long and too unlike to mark word by word.</Notice>}
      {unmarked && !data.gaveUp && <p className="muted">Only the white space differs.</p>}
      <div className="word-diff" role="group" aria-label="Word diff" tabIndex={0}>
        {MARKS.map((Mark, side) => (
          <div key={Mark}>
            <p className="muted small">Answer {data.numbers[side]}</p>
            <p className="verbatim" dir="auto">
              {data.sides[side]!.map(({ text, changed }, index) =>
                changed ? <Mark key={index}>{text}</Mark> : text,
              )}
            </p>
          </div>
        ))}
      </div>
    </>
  );
}
