import type { ReactNode } from 'react';
import { sliceWhole } from '../../../core/text';
import type { DiffPart } from '../../../workspace/probes';
import { LongText } from '../../kit/LongText';
import { Notice } from '../../kit/Notice';
import { useCalculation } from '../../data/use-query';

interface Side {
  number: number;
  text: string;
}

const MARKS = ['del', 'ins'] as const;

interface MarkedProps {
  label: string;
  parts: DiffPart[];
  Mark: (typeof MARKS)[number];
}

/** One side of a diff. A long one opens at the page of its first change. */
function MarkedText({ label, parts, Mark }: MarkedProps): ReactNode {
  const starts = [0];
  for (const part of parts) starts.push(starts.at(-1)! + part.text.length);
  const draw = (from: number, to: number): ReactNode =>
    parts.map(({ text, changed }, index) => {
      const start = starts[index]!;
      const shown = sliceWhole(text, Math.max(0, from - start), Math.max(0, to - start));
      return changed && shown ? <Mark key={index}>{shown}</Mark> : shown;
    });
  // A side that only lacks words has no mark, but its first part ends where they are missing.
  const firstChange = parts.length > 1 && !parts[0]!.changed ? starts[1] : 0;
  return (
    <LongText
      label={label}
      text={parts.map(({ text }) => text).join('')}
      startAt={firstChange}
      draw={draw}
    />
  );
}

export function WordDiff({ first, second }: { first: Side; second: Side }): ReactNode {
  const same = first.text === second.text;
  const { data, error } = useCalculation(
    same ? undefined : { first, second },
    async (api, pair) => ({
      numbers: [pair.first.number, pair.second.number],
      ...(await api.answers.diff(pair.first.text, pair.second.text)),
    }),
  );
  if (same) return <p className="muted">These two are the same, character for character.</p>;
  if (error) return <Notice tone="critical">{error}</Notice>;
  if (!data) return <p className="muted">Comparing word by word…</p>;
  const unmarked = data.sides.every((side) => side.every(({ changed }) => !changed));
  return (
    <>
      {data.gaveUp && <Notice>These are too long and too unlike to mark word by word.</Notice>}
      {unmarked && !data.gaveUp && <p className="muted">Only the white space differs.</p>}
      <div className="word-diff" role="group" aria-label="Word diff" tabIndex={0}>
        {MARKS.map((Mark, side) => (
          <div key={Mark}>
            <p className="muted small">Answer {data.numbers[side]}</p>
            <MarkedText
              key={data.numbers.join()}
              label={`Answer ${data.numbers[side]}, marked`}
              parts={data.sides[side]!}
              Mark={Mark}
            />
          </div>
        ))}
      </div>
    </>
  );
}
