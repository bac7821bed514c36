/** The verdict for people. */
import type { Comparison, PromptComparison } from '../../core/comparison';
import { harmless } from '../../core/harmless';
import {
  answersInWords,
  badgeOf,
  figureInWords,
  figureRows,
  GROUP_HEADINGS,
  groupPrompts,
  INTERVAL_NOTE,
  tallyOf,
  weakestFirst,
  type FigureRow,
  type RunSummary,
} from '../../core/report';
import { formatCount, plural, shorten } from '../../core/text';
import { quotePrompt } from '../prompts';
import { isUnsteady, isWrong, verdictOf, type ModelSection } from './findings';

/** A list ends after this many prompts. Those that changed beyond noise are all named. */
const MOST_LISTED = 10;
const ANSWER_SHOWN = 60;
const SETTING_SHOWN = 80;

const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);

function figureTable(rows: readonly FigureRow[], headings: string[] = []): string[] {
  const cells = rows.map(({ name, sides, change }) => [
    name,
    ...[...sides, ...(change ? [change] : [])].map(figureInWords),
  ]);
  const table = headings.length > 0 ? [['', ...headings], ...cells] : cells;
  const widthOf = (column: number): number =>
    Math.max(...table.map((row) => row[column]?.length ?? 0));
  return table.map((row) => row.map((cell, column) => cell.padEnd(widthOf(column))).join('   '));
}

function list<Prompt>(
  heading: string,
  prompts: readonly Prompt[],
  linesOf: (prompt: Prompt) => string[],
  most: number = MOST_LISTED,
): string[] {
  if (prompts.length === 0) return [];
  const lines = prompts.slice(0, most).flatMap(linesOf);
  if (prompts.length > most)
    lines.push(`… and ${formatCount(prompts.length - most)} more, which --format json lists.`);
  return [`${heading} (${formatCount(prompts.length)}):`, ...indented(lines)];
}

const expectedLine = (expected: string | undefined): string[] =>
  expected === undefined ? [] : [`Expected: ${shorten(expected, SETTING_SHOWN)}`];

function movedLines(moved: PromptComparison): string[] {
  const { prompt, expected, movement, before, after } = moved;
  return [
    `${badgeOf(moved).label}: ${quotePrompt(prompt)}`,
    ...indented([
      ...expectedLine(expected),
      `Before:   ${answersInWords(before, ANSWER_SHOWN)}`,
      `After:    ${answersInWords(after, ANSWER_SHOWN)}`,
      ...(movement ? [`Moved:    ${movement}`] : []),
    ]),
  ];
}

function comparisonBlocks(comparison: Comparison): string[][] {
  const { before, after, settings, prompts, notes } = comparison;
  if (prompts.length === 0) return [notes];
  const { moved, leaning, unassessed } = groupPrompts(prompts);
  const shown = (value: string): string => shorten(value, SETTING_SHOWN);
  const briefly = ({ prompt, before, after }: PromptComparison): string[] => [
    `${quotePrompt(prompt)}: ${answersInWords(before, ANSWER_SHOWN / 2)} → ${answersInWords(after, ANSWER_SHOWN / 2)}`,
  ];
  return [
    [`Before: ${before.name}`, `After:  ${after.name}`],
    figureTable(figureRows(comparison), ['Before', 'After', 'Change']),
    list('Settings that differ', settings, (setting) => [
      `${setting.name}: ${shown(setting.before)} → ${shown(setting.after)}`,
    ]),
    list(GROUP_HEADINGS.moved, moved, movedLines, Infinity),
    list(GROUP_HEADINGS.leaning, leaning, briefly),
    list('Not assessed one by one', unassessed, briefly),
    notes,
  ];
}

function runBlocks(run: RunSummary & { notes: string[] }): string[][] {
  const prompts = weakestFirst(run);
  const linesOf = ({ prompt, expected, after }: (typeof prompts)[number]): string[] => [
    quotePrompt(prompt),
    ...indented([...expectedLine(expected), `Answers:  ${answersInWords(after, ANSWER_SHOWN)}`]),
  ];
  const wrong = prompts.filter(({ after }) => isWrong(after));
  const unsteady = prompts.filter(({ after }) => !isWrong(after) && isUnsteady(after));
  const table = figureTable([
    { name: 'Prompts', sides: [{ value: formatCount(prompts.length) }] },
    ...figureRows({ after: run.after }),
  ]);
  return [table, list('Wrong', wrong, linesOf), list('Unsteady', unsteady, linesOf), run.notes];
}

function linesOfModel({ name, outcome, finding, comparison, run }: ModelSection): string[] {
  const blocks = comparison ? comparisonBlocks(comparison) : run ? runBlocks(run) : [];
  return [
    `${name}: ${outcome === 'not asked' ? 'could not be asked' : outcome}. ${finding}`,
    ...blocks.flatMap((block) => (block.length > 0 ? ['', ...indented(block)] : [])),
    '',
  ];
}

/** `sections` come worst first. The last line is the verdict, where a log is read first. */
export function verdictAsText(sections: readonly ModelSection[]): string[] {
  const unasked = sections.filter(({ error }) => error).length;
  const cause = unasked > 0 ? ` (${plural(unasked, 'model')} could not be asked)` : '';
  const hasFigures = sections.some(({ comparison, run }) => (comparison ?? run)?.prompts.length);
  const lines = [
    ...sections.flatMap(linesOfModel),
    ...(hasFigures ? [INTERVAL_NOTE] : []),
    ...(sections.length > 1 ? [tallyOf(sections)] : []),
    `Verdict: ${verdictOf(sections[0]!.outcome)}${cause}`,
  ];
  return lines.map((line) => `${harmless(line.trimEnd())}\n`);
}
