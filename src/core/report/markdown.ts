/** Markdown for a pull request. It fits one GitHub comment, and says what it left out for that. */
import type { PromptComparison, PromptSide, SettingDifference } from '../comparison/types';
import { plainMarkdown } from '../harmless';
import { formatCount, plural, shorten } from '../text';
import { formatUtc } from '../time';
import { sectionsOf, type Report, type Section } from './report';
import { editsOf } from './setting-difference';
import {
  answerLines,
  badgeOf,
  figureInWords,
  figureRows,
  GROUP_HEADINGS,
  groupPrompts,
  INTERVAL_NOTE,
  LEANING_NOTE,
  headingOf,
  headlineOf,
  tallyOf,
  weakestFirst,
  type FigureRow,
} from './words';

const LONGEST_COMMENT = 65_536;
const LONGEST_LABEL = 200;
const LONGEST_ANSWER = 120;
const LONGEST_SENTENCE = 1000;
const MOST_EDITS = 40;
const MOST_LINES = 20;
// No comment has room for more rows than this, so no more are ever written out.
const MOST_ROWS = 2048;

const label = (text: string): string => plainMarkdown(shorten(text, LONGEST_LABEL));
const sentence = (text: string): string => plainMarkdown(shorten(text, LONGEST_SENTENCE));
const leftOut = (count: number, what: string): string =>
  `_Left out to fit a comment: ${plural(count, `more ${what}`)}. The HTML report has more room._`;

/** How much is written. A report that is too long is written again with less. */
interface Room {
  models: number;
  /** The most rows of the prompts that changed beyond noise, for each model. */
  rows: number;
  /** The most rows of each other list of prompts. */
  foldedRows: number;
}

function table(heads: readonly string[], rows: readonly (readonly string[])[]): string {
  return [heads, heads.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}

function figureTable(rows: readonly FigureRow[], isPair: boolean): string[] {
  const cells = rows.map(({ name, sides, change }) => [
    name,
    ...sides.map(figureInWords),
    ...(isPair ? [change ? figureInWords(change) : ''] : []),
  ]);
  const heads = isPair ? ['Figure', 'Before', 'After', 'Change'] : ['Figure', 'This run'];
  return [table(heads, cells), INTERVAL_NOTE];
}

function settingLine(setting: SettingDifference): string {
  const { name, before, after } = setting;
  const edits = editsOf(setting)?.filter(({ text }) => text.trim());
  if (!edits?.some(({ kind }) => kind !== 'kept'))
    return `- ${label(name)}: ${label(before)} → ${label(after)}${edits ? ' (only the spacing differs)' : ''}`;
  const marks = { kept: '', removed: '~~', added: '**' };
  const parts = edits
    .slice(0, MOST_EDITS)
    .map(({ kind, text }) => marks[kind] + plainMarkdown(shorten(text, 300)) + marks[kind]);
  return `- ${label(name)}: ${parts.join(' ')}${edits.length > MOST_EDITS ? ' …' : ''}`;
}

function promptCell({ prompt, expected }: Pick<PromptComparison, 'prompt' | 'expected'>): string {
  return label(prompt) + (expected ? `<br>Expected: ${label(expected)}` : '');
}

function answersCell(side: PromptSide): string {
  return answerLines(side, LONGEST_ANSWER).map(plainMarkdown).join('<br>');
}

function promptRow(prompt: PromptComparison): string[] {
  const why = prompt.movement ?? prompt.doubt;
  return [
    `**${badgeOf(prompt).label}**${why ? `<br>${label(why)}` : ''}`,
    promptCell(prompt),
    answersCell(prompt.before),
    answersCell(prompt.after),
  ];
}

function someRows<Row>(
  heads: readonly string[],
  all: readonly Row[],
  most: number,
  cellsOf: (row: Row) => string[],
): string[] {
  return [
    ...(most > 0 ? [table(heads, all.slice(0, most).map(cellsOf))] : []),
    ...(all.length > most ? [leftOut(all.length - most, 'prompt')] : []),
  ];
}

function folded(heading: string, count: number, blocks: readonly string[]): string[] {
  if (count === 0) return [];
  return [
    `<details><summary>${heading} (${formatCount(count)})</summary>`,
    ...blocks,
    '</details>',
  ];
}

function noteBlocks(notes: readonly string[] = []): string[] {
  const more = notes.length - MOST_LINES;
  return [
    ...notes.slice(0, MOST_LINES).map(sentence),
    ...(more > 0 ? [leftOut(more, 'note')] : []),
  ];
}

/** The blocks of a model that stay whatever the room. */
function summaryBlocks({ finding, comparison, run }: Section): string[] {
  if (run) {
    const figures = figureTable(figureRows({ after: run.after }), false);
    return [sentence(finding), ...noteBlocks(run.notes), ...figures];
  }
  if (!comparison) return [sentence(finding)];
  const { before, after, notes, settings, prompts } = comparison;
  return [
    sentence(finding),
    ...noteBlocks(notes),
    `**Before:** ${label(before.name)}<br>**After:** ${label(after.name)}`,
    ...(prompts.length > 0 ? figureTable(figureRows(comparison), true) : []),
    ...(settings.length > 0
      ? ['**Settings that differ**', settings.slice(0, MOST_LINES).map(settingLine).join('\n')]
      : []),
    ...(settings.length > MOST_LINES ? [leftOut(settings.length - MOST_LINES, 'setting')] : []),
  ];
}

function promptBlocks({ comparison, run }: Section, room: Room): string[] {
  if (run) {
    const rows = someRows(['Prompt', 'Answers'], weakestFirst(run), room.foldedRows, (prompt) => [
      promptCell(prompt),
      answersCell(prompt.after),
    ]);
    return folded('Answers, weakest first', run.prompts.length, rows);
  }
  const { moved, leaning, unassessed, steady } = groupPrompts(comparison?.prompts ?? []);
  const list = (prompts: PromptComparison[], most: number): string[] =>
    someRows(['Verdict', 'Prompt', 'Before', 'After'], prompts, most, promptRow);
  return [
    ...(moved.length > 0
      ? [`**${GROUP_HEADINGS.moved} (${formatCount(moved.length)})**`, ...list(moved, room.rows)]
      : []),
    ...folded(GROUP_HEADINGS.leaning, leaning.length, [
      LEANING_NOTE,
      ...list(leaning, room.foldedRows),
    ]),
    ...folded(GROUP_HEADINGS.unassessed, unassessed.length, list(unassessed, room.foldedRows)),
    ...(steady.length > 0 ? [`${GROUP_HEADINGS.steady}: ${plural(steady.length, 'prompt')}.`] : []),
  ];
}

/** Returns the largest number up to `most` that fits, or 0 if none does. */
function largestFitting(most: number, fits: (count: number) => boolean): number {
  let [low, high] = [0, most];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function reportAsMarkdown(report: Report): string {
  const sections = sectionsOf(report);
  const isSingle = sections.length === 1;
  const summaries = sections.map(summaryBlocks);
  const write = (room: Room): string =>
    [
      `## ${headingOf(sections)}: ${label(report.title)}`,
      ...(isSingle ? [] : [tallyOf(sections)]),
      ...sections
        .slice(0, room.models)
        .flatMap((section, index) => [
          ...(isSingle && section.comparison
            ? []
            : [
                `### ${label(section.name)}: ${headlineOf(section.outcome, section.comparison).label.toLowerCase()}`,
              ]),
          ...summaries[index]!,
          ...promptBlocks(section, room),
        ]),
      ...(sections.length > room.models ? [leftOut(sections.length - room.models, 'model')] : []),
      `<sub>Waver, ${formatUtc(report.time)}</sub>\n`,
    ].join('\n\n');

  // Room goes to the verdicts first, then to the prompts that changed, then to the folded ones.
  const room: Room = { models: 0, rows: 0, foldedRows: 0 };
  for (const part of ['models', 'rows', 'foldedRows'] as const) {
    room[part] = largestFitting(
      part === 'models' ? sections.length : MOST_ROWS,
      (count) => write({ ...room, [part]: count }).length <= LONGEST_COMMENT,
    );
  }
  return write(room);
}
