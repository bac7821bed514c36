import { useRef, useState, type ReactNode } from 'react';
import { SelectField } from '../../kit/Field';
import { disagreementInWords, PairMatrix, type AnswerPair } from './PairMatrix';
import { WordDiff } from './WordDiff';

interface Props {
  answers: string[];
  numbers: number[];
  matrix: (number | null)[][];
  unassessed: boolean[][];
}

/** Picks the two answers that disagree most or, where all agree, two that differ in wording. */
function mostTelling({ matrix, answers }: Props): AnswerPair {
  const worst = matrix.map((row) => Math.max(...row.map((score) => score ?? 0)));
  const most = Math.max(...worst);
  if (most === 0)
    return [
      0,
      Math.max(
        1,
        answers.findIndex((text) => text !== answers[0]),
      ),
    ];
  const row = worst.indexOf(most);
  return [row, matrix[row]!.indexOf(most)];
}

export function Pairs(props: Props): ReactNode {
  const { answers, numbers, matrix, unassessed } = props;
  const [picked, pick] = useState<AnswerPair>();
  const diff = useRef<HTMLDivElement>(null);
  const chosen = picked ?? mostTelling(props);
  const [first, second] = chosen;
  const options = numbers.map((number, index) => ({
    value: String(index),
    label: `Answer ${number}`,
  }));
  const side = (index: number) => ({ number: numbers[index]!, text: answers[index]! });
  const open = (pair: AnswerPair): void => {
    pick(pair);
    diff.current?.scrollIntoView({ block: 'nearest' });
  };
  return (
    <section className="stack tight" aria-label="Pairs">
      <h2>Pair by pair</h2>
      <div className="card pairs">
        <PairMatrix {...{ matrix, unassessed, numbers, chosen }} onChoose={open} />
        <div className="stack pair-diff" ref={diff}>
          <div className="row">
            <SelectField
              inline
              label="Diff"
              value={String(first)}
              options={options}
              onChange={(next) => pick([Number(next), second])}
            />
            <SelectField
              inline
              label="against"
              value={String(second)}
              options={options}
              onChange={(next) => pick([first, Number(next)])}
            />
            <span className="muted figure" aria-live="polite">
              {disagreementInWords(matrix[first]?.[second] ?? null, unassessed[first]?.[second])}
            </span>
          </div>
          <WordDiff first={side(first)} second={side(second)} />
        </div>
      </div>
    </section>
  );
}
