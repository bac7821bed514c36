import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { bandOf } from '../../../core/episodes/bands';
import { FULL_SCALE } from '../../../core/episodes/fields';
import { formatPercent } from '../../../core/text';
import { MISSING } from '../../kit/format';

/** Indexes of two answers. */
export type AnswerPair = [number, number];

/** With more answers than this, a cell is too small for its figure and shows a sized mark. */
const WITH_FIGURES = 16;
const DENSE_LABEL_EVERY = 5;

export function disagreementInWords(score: number | null, isUnassessed = false): string {
  if (score !== null && isUnassessed)
    return `not assessed, ${formatPercent(score, 0)} apart in wording`;
  return score === null ? 'unscored' : `${formatPercent(score, 0)} apart`;
}

function movedBy(key: string, [row, column]: AnswerPair, last: number): AnswerPair | undefined {
  const moves: Record<string, AnswerPair> = {
    ArrowUp: [Math.max(0, row - 1), column],
    ArrowDown: [Math.min(last, row + 1), column],
    ArrowLeft: [row, Math.max(0, column - 1)],
    ArrowRight: [row, Math.min(last, column + 1)],
    Home: [row, 0],
    End: [row, last],
    PageUp: [0, column],
    PageDown: [last, column],
  };
  return moves[key];
}

interface Props {
  matrix: (number | null)[][];
  unassessed: boolean[][];
  numbers: number[];
  chosen: AnswerPair;
  onChoose: (pair: AnswerPair) => void;
}

export function PairMatrix({ matrix, unassessed, numbers, chosen, onChoose }: Props): ReactNode {
  const [tabStop] = useState(chosen);
  const dense = numbers.length > WITH_FIGURES;

  // The tab stop moves in the DOM, so that a key press does not render 2,500 cells.
  const onKeyDown = (event: KeyboardEvent<HTMLTableElement>): void => {
    const cell = event.target as HTMLTableCellElement;
    const at: AnswerPair = [
      (cell.parentElement as HTMLTableRowElement).sectionRowIndex,
      cell.cellIndex - 1,
    ];
    const to = movedBy(event.key, at, numbers.length - 1);
    const opens = (event.key === 'Enter' || event.key === ' ') && !event.ctrlKey && !event.metaKey;
    if (to) event.currentTarget.tBodies[0]?.rows[to[0]]?.cells[to[1] + 1]?.focus();
    else if (opens) cell.click();
    else return;
    event.preventDefault();
  };
  const heading = (index: number): ReactNode => (
    <span
      className={
        dense && index > 0 && (index + 1) % DENSE_LABEL_EVERY > 0 ? 'visually-hidden' : undefined
      }
    >
      {numbers[index]}
    </span>
  );
  const cellAt = (score: number | null, row: number, column: number): ReactNode => {
    const tabIndex = row === tabStop[0] && column === tabStop[1] ? 0 : -1;
    if (row === column)
      return <td key={column} tabIndex={tabIndex} aria-label={`Answer ${numbers[row]} itself`} />;
    const isUnassessed = unassessed[row]?.[column];
    const label = `Answers ${numbers[row]} and ${numbers[column]}: ${disagreementInWords(score, isUnassessed)}`;
    return (
      <td
        key={column}
        tabIndex={tabIndex}
        title={label}
        aria-label={label}
        aria-selected={row === chosen[0] && column === chosen[1]}
        data-tone={score === null || isUnassessed ? 'neutral' : bandOf(score * FULL_SCALE).id}
        onClick={() => onChoose([row, column])}
      >
        {score === null ? (
          MISSING
        ) : isUnassessed ? (
          '?'
        ) : dense ? (
          <i style={{ scale: String(score) }} />
        ) : (
          Math.round(score * 100)
        )}
      </td>
    );
  };
  return (
    <figure className="stack tight pair-matrix">
      <div className="table-scroll">
        <table
          role="grid"
          aria-label="Disagreement of each pair"
          data-dense={dense}
          onKeyDown={onKeyDown}
          onFocus={({ currentTarget, target }) => {
            currentTarget.querySelector('[tabindex="0"]')?.setAttribute('tabindex', '-1');
            target.setAttribute('tabindex', '0');
          }}
        >
          <thead>
            <tr>
              <th>
                <span className="visually-hidden">Answer</span>
              </th>
              {numbers.map((number, index) => (
                <th key={number} scope="col">
                  {heading(index)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {matrix.map((scores, row) => (
              <tr key={row}>
                <th scope="row">{heading(row)}</th>
                {scores.map((score, column) => cellAt(score, row, column))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <figcaption className="muted small">
        {dense ? 'The larger the mark, the more two answers disagree.' : 'Disagreement in %.'}{' '}
        {unassessed.some((row) => row.includes(true)) && '“?” was not assessed. '}
        Choose a cell for its diff.
      </figcaption>
    </figure>
  );
}
