/** The wording that the screen, the terminal and every report share. Nothing here is escaped. */
import { passesWhileWrong } from '../comparison/finding';
import { WIDE_DROP } from '../comparison/gaps';
import type {
  AnswerCount,
  Comparison,
  Decision,
  Estimate,
  PromptComparison,
  PromptSide,
  SideFigures,
} from '../comparison/types';
import { formatCount, formatPercent, plural, shorten } from '../text';
import type { Outcome, RunSummary, Section } from './report';

export type OutcomeTone = 'critical' | 'warn' | 'ok' | 'neutral';

export const OUTCOMES: Record<Outcome, { label: string; tone: OutcomeTone }> = {
  'not asked': { label: 'Could not be asked', tone: 'critical' },
  worse: { label: 'Worse', tone: 'critical' },
  changed: { label: 'Changed', tone: 'warn' },
  'not assessed': { label: 'Not assessed', tone: 'neutral' },
  better: { label: 'Better', tone: 'ok' },
  same: { label: 'Same', tone: 'ok' },
  'no baseline': { label: 'No baseline', tone: 'neutral' },
};

/** A pass is not green while most answers are wrong, or while a large drop could hide. */
export function headlineOf(
  outcome: Outcome,
  comparison?: Pick<Comparison, 'decision' | 'after' | 'hiding'>,
): { label: string; tone: OutcomeTone } {
  const { label, tone } = OUTCOMES[outcome];
  if (comparison?.decision === outcome && passesWhileWrong(comparison))
    return {
      label: `${label}, but ${comparison.after.accuracy!.value === 0 ? 'always' : 'mostly'} wrong`,
      tone: 'warn',
    };
  return { label, tone: (comparison?.hiding?.drop ?? 0) > WIDE_DROP ? 'neutral' : tone };
}

/** A report is headed by its worst model. */
export function headingOf([worst]: readonly Section[]): string {
  return headlineOf(worst?.outcome ?? 'not assessed', worst?.comparison).label;
}

/** Sums up several models, as in "Of 3 models: 1 worse, 2 same." */
export function tallyOf(sections: readonly Section[]): string {
  if (sections.length === 0) return 'No model has answers to compare.';
  const outcomes = [...new Set(sections.map(({ outcome }) => outcome))].map((outcome) => {
    const count = sections.filter((section) => section.outcome === outcome).length;
    const label = outcome === 'no baseline' ? 'without a baseline' : OUTCOMES[outcome].label;
    return `${formatCount(count)} ${label.toLowerCase()}`;
  });
  return `Of ${plural(sections.length, 'model')}: ${outcomes.join(', ')}.`;
}

/** The groups in which prompts are listed, in order. */
export const PROMPT_GROUPS = ['moved', 'leaning', 'unassessed', 'steady'] as const;
export type PromptGroup = (typeof PROMPT_GROUPS)[number];

export const GROUP_HEADINGS: Record<PromptGroup, string> = {
  moved: 'Changed beyond noise',
  leaning: 'Leaning, within noise',
  unassessed: 'Not assessed',
  steady: 'No difference found',
};

export const LEANING_NOTE = 'These moved, but chance could explain any one of them.';

type Judged = Pick<PromptComparison, 'decision' | 'leaning'>;

export function groupOf({ decision, leaning }: Judged): PromptGroup {
  if (decision !== 'same' && decision !== 'not assessed') return 'moved';
  if (leaning) return 'leaning';
  return decision === 'same' ? 'steady' : 'unassessed';
}

/** Each group keeps the order of the prompts, which is worst first. */
export function groupPrompts<Prompt extends Judged>(
  prompts: readonly Prompt[],
): Record<PromptGroup, Prompt[]> {
  const groups: Record<PromptGroup, Prompt[]> = {
    moved: [],
    leaning: [],
    unassessed: [],
    steady: [],
  };
  for (const prompt of prompts) groups[groupOf(prompt)].push(prompt);
  return groups;
}

/** Returns the group that shows why a verdict was given. It starts unfolded. */
export function groupToOpen(
  decision: Decision,
  sizeOf: (group: PromptGroup) => number,
): PromptGroup | undefined {
  if (decision === 'same') return undefined;
  return PROMPT_GROUPS.find((group) => group !== 'steady' && sizeOf(group) > 0);
}

/** A prompt that only leans is grey, because nothing was shown of it. */
export function badgeOf(prompt: Judged): { label: string; tone: OutcomeTone } {
  const group = groupOf(prompt);
  if (group === 'steady') return { label: 'Same', tone: 'neutral' };
  if (group !== 'leaning') return OUTCOMES[prompt.decision];
  const label = prompt.leaning === 'changed' ? 'May have changed' : `Leans ${prompt.leaning}`;
  return { label, tone: 'neutral' };
}

const ANSWERS_SHOWN = 4;

/** Returns the commonest answers, and a phrase such as "3 more answers" for the rest. */
export function commonestAnswers({ answers }: PromptSide): { shown: AnswerCount[]; rest?: string } {
  if (answers.length === 0) return { shown: [], rest: 'No answer' };
  if (answers.length <= ANSWERS_SHOWN + 1) return { shown: answers };
  const others = answers.slice(ANSWERS_SHOWN).reduce((sum, { count }) => sum + count, 0);
  return { shown: answers.slice(0, ANSWERS_SHOWN), rest: plural(others, 'other answer') };
}

export function gradeOf({ right }: AnswerCount): 'right' | 'wrong' | undefined {
  if (right === undefined) return undefined;
  return right ? 'right' : 'wrong';
}

/** Gives a line for each of a side's commonest answers, as in "3× Paris (right)". */
export function answerLines(side: PromptSide, longest: number): string[] {
  const { shown, rest } = commonestAnswers(side);
  const counts = shown.map((answer) => {
    const grade = gradeOf(answer);
    const label = shorten(answer.label, longest);
    return `${formatCount(answer.count)}× ${label}${grade ? ` (${grade})` : ''}`;
  });
  return [...counts, ...(rest ? [rest] : [])];
}

export function answersInWords(side: PromptSide, longest: number = 80): string {
  return answerLines(side, longest).join(', ');
}

/** Orders the prompts of a run: the least often right first, then those with the most answers. */
export function weakestFirst({ prompts }: RunSummary): RunSummary['prompts'] {
  const rank = ({ accuracy, answers }: PromptSide): number =>
    answers.length === 0 ? -1 : (accuracy ?? 1);
  return [...prompts].sort(
    (a, b) => rank(a.after) - rank(b.after) || b.after.answers.length - a.after.answers.length,
  );
}

export interface Figure {
  value: string;
  /** The interval, or what qualifies the value. */
  detail?: string;
  /** It is there where the figure is a share that can be drawn. */
  estimate?: Estimate;
}

export interface FigureRow {
  name: string;
  /** There is one for each side. */
  sides: Figure[];
  change?: Figure;
}

export const INTERVAL_NOTE = 'Ranges are 95% intervals.';

/** Rounding never makes a share look like none or all. */
function percent(share: number): string {
  const isNearEnd = (share > 0 && share < 0.005) || (share < 1 && share >= 0.995);
  return formatPercent(share, isNearEnd ? 1 : 0);
}

function signed(value: number): string {
  const whole = Math.round(Math.abs(value));
  return whole === 0 ? '0' : `${value < 0 ? '−' : '+'}${formatCount(whole)}`;
}

function shareFigure(estimate: Estimate | undefined, absent: string): Figure {
  if (!estimate) return { value: absent };
  const { value, low, high } = estimate;
  return { value: percent(value), detail: `${percent(low)} to ${percent(high)}`, estimate };
}

/** The change is that between the rounded shares, so that a row adds up as it is printed. */
function pointsFigure(from?: Estimate, to?: Estimate, interval?: Estimate): Figure | undefined {
  if (!from || !to) return undefined;
  const points = signed(
    parseFloat(formatPercent(to.value, 0)) - parseFloat(formatPercent(from.value, 0)),
  );
  return {
    value: `${points} ${/^\D1$/.test(points) ? 'point' : 'points'}`,
    detail: interval && `${signed(interval.low * 100)} to ${signed(interval.high * 100)}`,
  };
}

function ratioFigure(before?: number, after?: number): Figure | undefined {
  return before && after ? { value: `${signed((after / before - 1) * 100)}%` } : undefined;
}

function latencyInWords(ms: number): string {
  if (ms < 1) return 'Under 1 ms';
  return ms < 999.5 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

const NOT_RECORDED = 'Not recorded';

/** Returns the figures of a comparison, or of a run alone. What no side recorded is left out. */
export function figureRows({
  before,
  after,
  accuracyChange,
}: Pick<Comparison, 'after' | 'accuracyChange'> & { before?: SideFigures }): FigureRow[] {
  const sides = before ? [before, after] : [after];
  const rows: (FigureRow | false)[] = [
    {
      name: 'Accuracy',
      sides: sides.map(({ accuracy }) => shareFigure(accuracy, 'Not checked')),
      change: pointsFigure(before?.accuracy, after.accuracy, accuracyChange),
    },
    {
      name: 'Disagreement',
      sides: sides.map(({ disagreement }) => shareFigure(disagreement, 'Not assessed')),
      change: pointsFigure(before?.disagreement, after.disagreement),
    },
    {
      name: 'Failed samples',
      sides: sides.map(({ failed, samples, cutOff }) => ({
        value: `${formatCount(failed)} of ${formatCount(samples)}`,
        detail: cutOff > 0 ? `${formatCount(cutOff)} cut off` : undefined,
      })),
    },
    sides.some(({ latencyMs }) => latencyMs !== undefined) && {
      name: 'Median latency',
      sides: sides.map(({ latencyMs }) => ({
        value: latencyMs === undefined ? NOT_RECORDED : latencyInWords(latencyMs),
      })),
      change: ratioFigure(before?.latencyMs, after.latencyMs),
    },
    sides.some(({ tokens }) => tokens !== undefined) && {
      name: 'Tokens a request',
      sides: sides.map(({ tokens }) => ({
        value: tokens === undefined ? NOT_RECORDED : formatCount(Math.round(tokens)),
      })),
      change: ratioFigure(before?.tokens, after.tokens),
    },
  ];
  return rows.filter((row) => row !== false);
}

/** Gives a figure on one line, as in "84% (76% to 90%)". */
export function figureInWords({ value, detail }: Figure): string {
  return detail ? `${value} (${detail})` : value;
}

export const METHOD_NOTE =
  'Accuracy is the share of answers that were the expected one, and disagreement is how far the answers to one prompt differ from each other. The verdict comes from shuffling the samples within each prompt, for the total and for the worst single prompt, so that chance alone fails at most 5% of comparisons.';
