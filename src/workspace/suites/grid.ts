/** A grid of prompts by columns, and the page of it that a view asks for. */
import { FULL_SCALE } from '../../core/episodes/fields';
import { concernOf, standingOf, type PairShares } from '../../core/episodes/shares';
import { pageOf, type Page, type PageRequest } from '../../core/paging';
import { expectedInWords } from '../../core/probes/expected';
import { promptTitle } from '../../core/probes/identity';
import { textOf } from '../../core/probes/request';
import { meanOfKnown, meanShares, type SuitePrompt } from '../../core/probes/suite';
import { shorten, wordPatterns } from '../../core/text';
import type { Store } from '../../io/storage/store';
import type { RunAddress } from '../probes';
import type { GridCell, WholeCell } from './grid-cells';

const LONGEST = { prompt: 280, expected: 200 };
/** An opening that every prompt shares is shown once, if it has at least this many characters. */
const LONG_OPENING = 60;

/** A cell without answers. `stopped` is one that its column never reached, after an error. */
export type EmptyCell = 'deleted' | 'unreadable' | 'not-run' | 'stopped';

export type GridFilter = 'unsteady' | 'wrong' | 'changed' | 'failed' | 'unassessed';

/** Answers that a comparison found to differ beyond noise from those that they were compared with. */
export interface Move {
  address: RunAddress;
  decision: 'worse' | 'better' | 'changed';
  movement?: string;
}

export interface GridRequest extends PageRequest {
  filter?: GridFilter;
  /** Words that must all be in a row's prompt, expected answer or answers. */
  search?: string;
  moves?: Move[];
}

export interface GridColumn extends PairShares {
  label: string;
  /** The id is absent if the run did not finish, or the series was deleted. */
  seriesId?: string;
  episode?: number;
  /** Whether an error ended the column. The prompts before it cannot speak for the rest. */
  isStopped?: boolean;
  ci?: number;
  correct?: number;
  /** The number of prompts that `correct` rests on, if that is not all of them. */
  checked?: { prompts: number; of: number };
  /** The number of prompts that should have a CI and have none. */
  faults: number;
  /** The number of prompts that the filter `failed` keeps for this column. */
  failed: number;
  /** The number of prompts whose pairs were too little assessed for a band. */
  withoutBand: number;
  /** Prompts that were not run though the column did not stop, or whose run was deleted. */
  missing: number;
  samples: number;
  cutOff: number;
  runaways: number;
}

export interface WholeRow {
  index: number;
  asked: SuitePrompt;
  cells: (WholeCell | EmptyCell)[];
}

export interface WholeGrid {
  id: string;
  complete: boolean;
  columns: GridColumn[];
  rows: WholeRow[];
}

export type ShownCell = GridCell & {
  move?: Move;
  /** Whether its answers are part of a change that still stands. */
  isUnusual?: boolean;
};

export interface GridRow {
  index: number;
  prompt: string;
  expected?: string;
  rewordings: number;
  cells: (ShownCell | EmptyCell)[];
}

export interface SuiteGrid extends Omit<WholeGrid, 'rows'>, Page<GridRow> {
  /** How many of the rows that the search found each filter keeps. */
  counts: Record<GridFilter | 'all', number>;
  /** The words with which every prompt opens. The rows leave them out. */
  opening?: string;
}

const hasAnswers = <Cell>(cell: Cell | EmptyCell): cell is Cell => typeof cell === 'object';

export function gridRow(index: number, asked: SuitePrompt, cells: WholeRow['cells']): WholeRow {
  return { index, asked, cells };
}

export function gridColumn(
  heading: Pick<GridColumn, 'label' | 'seriesId' | 'episode' | 'isStopped'>,
  cells: WholeRow['cells'],
): GridColumn {
  const runs = cells.filter(hasAnswers);
  const total = (name: 'samples' | 'usable' | 'cutOff' | 'runaways'): number =>
    runs.reduce((sum, run) => sum + run[name], 0);
  const scored = runs.flatMap(({ ci, unassessed, conflict }) =>
    ci === undefined ? [] : { ci, unassessed, conflict },
  );
  const ci = meanOfKnown(scored.map((cell) => cell.ci));
  const isUnusable = heading.isStopped || total('usable') * 2 < total('samples');
  const isFault = isUnusable || scored.length * 2 < runs.length;
  const checked = runs.filter(({ correct }) => correct !== undefined).length;
  return {
    ...heading,
    ci: isFault ? undefined : ci && Math.round(ci),
    ...meanShares(scored),
    correct: isUnusable ? undefined : meanOfKnown(runs.map(({ correct }) => correct)),
    ...(checked > 0 &&
      checked < cells.length && { checked: { prompts: checked, of: cells.length } }),
    faults: runs.filter(lacksCi).length,
    failed: cells.filter(hasFailed).length,
    withoutBand: scored.filter((cell) => !standingOf(cell).band).length,
    missing: cells.filter((cell) => !hasAnswers(cell) && cell !== 'stopped').length,
    samples: total('samples'),
    cutOff: total('cutOff'),
    runaways: total('runaways'),
  };
}

const isLoneAnswer = ({ samples, usable }: WholeCell): boolean => samples === 1 && usable === 1;

/** One answer has no CI either, but nothing went wrong with it. */
const lacksCi = (cell: WholeCell): boolean => cell.ci === undefined && !isLoneAnswer(cell);

const hasFailed = (cell: WholeCell | EmptyCell): boolean =>
  hasAnswers(cell) ? cell.usable < cell.samples || lacksCi(cell) : cell === 'stopped';

const bandOfCell = ({ ci, unassessed, conflict }: WholeCell): string | undefined =>
  ci === undefined ? undefined : standingOf({ ci, unassessed, conflict }).band?.id;

const keyOf = (address: RunAddress): string =>
  'id' in address ? address.id : `${address.seriesId} ${address.episode}`;

function searchIn(rows: WholeRow[], search: string): WholeRow[] {
  const words = wordPatterns(search);
  if (words.length === 0) return rows;
  return rows.filter(({ asked, cells }) => {
    const texts = [
      asked.prompt,
      expectedInWords(asked.expected ?? '', 'fields'),
      ...(asked.rewordings ?? []),
      ...(asked.messages ?? []).map(textOf),
      ...cells.filter(hasAnswers).map(({ searched }) => searched),
    ];
    return words.every((word) => texts.some((text) => word.test(text)));
  });
}

/** Prompts made from a template differ only after its instructions, which would fill every row. */
function sharedOpening(rows: readonly WholeRow[]): string {
  let opening = rows.length > 1 ? rows[0]!.asked.prompt : '';
  for (const { asked } of rows) {
    // Each prompt keeps at least one character of its own.
    const most = Math.min(opening.length, asked.prompt.length - 1);
    let length = 0;
    while (length < most && opening[length] === asked.prompt[length]) length++;
    opening = opening.slice(0, length);
  }
  const end = Math.max(...['\n', '. ', ': ', '? '].map((mark) => opening.lastIndexOf(mark))) + 1;
  return end < LONG_OPENING ? '' : opening.slice(0, end);
}

/** Whether a cell's episode is part of the standing change of its series. */
export function isInChange(
  store: Store,
  { seriesId = '', episode = Infinity }: WholeCell,
): boolean {
  const change = store.get('series', seriesId)?.change;
  return change !== undefined && change.since <= episode;
}

/** Filters, searches and pages a grid. What got worse comes first, then faults, then by CI. */
export function pageOfGrid(
  { rows, ...grid }: WholeGrid,
  request: GridRequest,
  isUnusual: (cell: WholeCell) => boolean = () => false,
): SuiteGrid {
  const moves = new Map(request.moves?.map((move) => [keyOf(move.address), move]));
  const moveOf = (cell: WholeCell): Move | undefined => moves.get(keyOf(cell.address));
  const answered =
    (test: (cell: WholeCell) => boolean) =>
    ({ cells }: WholeRow): boolean =>
      cells.filter(hasAnswers).some(test);
  const keeps: Record<GridFilter, (row: WholeRow) => boolean> = {
    unsteady: answered(
      (cell) => (bandOfCell(cell) ?? 'stable') !== 'stable' || cell.wording === 'moves',
    ),
    wrong: answered(({ wrong }) => wrong > 0),
    changed: answered((cell) => moveOf(cell) !== undefined || isUnusual(cell)),
    failed: ({ cells }) => cells.some(hasFailed),
    unassessed: answered((cell) => !bandOfCell(cell) && (cell.usable > 1 || isLoneAnswer(cell))),
  };
  const concernOfCell = (cell: WholeCell): number => {
    const worse = moveOf(cell)?.decision === 'worse' ? FULL_SCALE * 2 : 0;
    return (
      worse + (lacksCi(cell) ? FULL_SCALE + 1 : concernOf(cell)) + (1 - (cell.correct ?? 1)) / 2
    );
  };

  const found = searchIn(rows, request.search ?? '');
  const counts = Object.entries(keeps).map(([name, test]) => [name, found.filter(test).length]);
  const sorted = (request.filter ? found.filter(keeps[request.filter]) : found)
    .map((row) => ({
      row,
      concern: Math.max(-1, ...row.cells.filter(hasAnswers).map(concernOfCell)),
    }))
    .sort((a, b) => b.concern - a.concern);
  const page = pageOf(sorted, request);
  const opening = sharedOpening(rows);
  const show = ({ index, asked, cells }: WholeRow): GridRow => {
    const expected = asked.expected && expectedInWords(asked.expected, 'fields');
    return {
      index,
      prompt: promptTitle({ ...asked, prompt: asked.prompt.slice(opening.length) }, LONGEST.prompt),
      expected: expected && shorten(expected, LONGEST.expected),
      rewordings: asked.rewordings?.length ?? 0,
      cells: cells.map((cell) => {
        if (!hasAnswers(cell)) return cell;
        const { searched, promptKey, readAnswers, ...shown } = cell;
        return { ...shown, answers: readAnswers(), move: moveOf(cell), isUnusual: isUnusual(cell) };
      }),
    };
  };
  return {
    ...grid,
    ...page,
    rows: page.rows.map(({ row }) => show(row)),
    counts: { all: found.length, ...Object.fromEntries(counts) } as SuiteGrid['counts'],
    opening: shorten(opening, LONGEST.prompt) || undefined,
  };
}
