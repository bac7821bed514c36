import { valueAt } from '../../episodes/columns';
import { TIME } from '../../episodes/fields';
import { inSentence, WORDS } from '../../episodes/words';
import { shorten } from '../../text';
import { derivedNamed } from '../language/derived';
import { evaluateNumber } from '../language/evaluation/evaluate';
import { columnOf, isCondition, partsOf } from '../language/names';
import { print } from '../language/print';
import { quantityOf } from '../language/quantity';
import { isSeasonalCall, type SeasonalCall } from '../language/seasons';
import type { Tree } from '../language/tree';
import { blankUnfilled, firstTimeOf } from '../language/evaluation/windows-layout';
import { isOffScale } from '../language/evaluation/zscore';
import type { CompiledRule } from '../rule';
import { shortfallOf } from '../short-history';
import { narrow } from './history';
import type { ExplainedPart, Frame } from './replay';

const DIVISION_BY_ZERO = 'a division by zero';

function lastValue(tree: Tree, frame: Frame): number {
  return evaluateNumber(tree, frame).at(-1) ?? NaN;
}

/** The operand of `ago` or `usual` is read at other episodes, so its value here explains nothing. */
function presentPartsOf(tree: Tree): Tree[] {
  return isSeasonalCall(tree) ? [] : partsOf(tree);
}

function whyNameIsUnknown({ name, series }: Tree & { kind: 'name' }, frame: Frame): string {
  const source = series === undefined ? frame : frame.others?.get(series);
  if (!source) return `there is no series called "${series}"`;
  if (columnOf(name, source.episodes.columns.keys()) === undefined)
    return `the series has no ${name}`;
  const sources = (series === undefined && derivedNamed(name)?.sources) || [];
  const last = frame.episodes.length - 1;
  if (sources.some((field) => valueAt(frame.episodes, field, last) !== undefined))
    return 'this episode, or most of the latest, could not be assessed';
  return series === undefined ? 'this episode has no value' : `"${series}" has no value here`;
}

function whyWindowIsUnknown(tree: Tree & { kind: 'window' }, frame: Frame): string {
  const { length } = frame.episodes;
  const end = tree.name === 'zscore' ? length - 2 : length - 1;
  if ('ms' in tree.window && valueAt(frame.episodes, TIME, Math.max(0, end)) === undefined)
    return 'a window of time needs times';
  const filled = new Float64Array(length);
  blankUnfilled(filled, frame, tree.window);
  if (filled[end] !== 0) return 'the window is not full yet';
  if (tree.name !== 'zscore') return 'every value in the window is missing';
  return Number.isNaN(lastValue(tree.operand, frame))
    ? 'this episode has no value'
    : 'the window before it has fewer than two values';
}

function whyEarlierIsUnknown(call: SeasonalCall, frame: Frame): string {
  const { episodes, offset, whole = frame } = frame;
  const last = valueAt(episodes, TIME, episodes.length - 1);
  if ('ms' in call.window && last === undefined) return 'this episode has no time';
  const times = last === undefined ? undefined : { first: firstTimeOf(frame)!, last };
  const shortfall = shortfallOf(call, { length: offset - whole.offset + episodes.length, times });
  if (shortfall) return `it ${shortfall}`;
  return call.name === 'ago'
    ? 'there is no value from that much earlier'
    : 'fewer than two of the five periods before have a value at this point';
}

/** Says why a value is unknown. It says nothing where the cause is a part that has its own note. */
function whyUnknown(tree: Tree, frame: Frame): string | undefined {
  if (tree.kind === 'name') return whyNameIsUnknown(tree, frame);
  if (isSeasonalCall(tree)) return whyEarlierIsUnknown(tree, frame);
  if (tree.kind === 'window') return whyWindowIsUnknown(tree, frame);
  if (tree.kind !== 'arithmetic') return undefined;
  const [left, right] = [lastValue(tree.left, frame), lastValue(tree.right, frame)];
  if (tree.operator === '/' && right === 0) return DIVISION_BY_ZERO;
  return Number.isNaN(left) || Number.isNaN(right) ? undefined : 'the result is too large';
}

/** Finds the part that leaves `tree` unknown at the frame's last episode. */
function unknownPartOf(tree: Tree, frame: Frame): Tree | undefined {
  if (!Number.isNaN(lastValue(tree, frame))) return undefined;
  for (const part of presentPartsOf(tree)) {
    const found = unknownPartOf(part, frame);
    if (found) return found;
  }
  return tree;
}

function unknownPartIn({ when, clearWhen }: CompiledRule, frame: Frame): Tree | undefined {
  return unknownPartOf(when, frame) ?? (clearWhen && unknownPartOf(clearWhen, frame));
}

const named = (tree: Tree): string => shorten(print(tree), 60);

export interface Obstacle {
  kind: 'history' | 'zero';
  sentence: string;
}

/**
 * Finds what leaves a rule unknown at `index` although the episode has its values: a look-up
 * of earlier ones, or a divisor of 0, as a steady model's usual level is.
 */
export function obstacleAt(rule: CompiledRule, frame: Frame, index: number): Obstacle | undefined {
  if (index < 0) return undefined;
  const here = narrow(rule, frame, { start: index, end: index + 1 });
  const part = unknownPartIn(rule, here);
  if (!part) return undefined;
  const why = whyUnknown(part, here);
  if (isSeasonalCall(part))
    return { kind: 'history', sentence: `${named(part)} is unknown: ${why}.` };
  if (part.kind !== 'arithmetic' || why !== DIVISION_BY_ZERO) return undefined;
  const advice = isSeasonalCall(part.right) ? ' Subtract it instead of dividing by it.' : '';
  const sentence = `${named(part.right)} is 0, so the ratio is unknown.${advice}`;
  return { kind: 'zero', sentence };
}

/** Says why a rule is unknown at the frame's last episode, whatever the cause. */
export function whyBlind(rule: CompiledRule, frame: Frame): string | undefined {
  const index = frame.episodes.length - 1;
  const obstacle = obstacleAt(rule, frame, index);
  if (obstacle || index < 0) return obstacle?.sentence;
  const here = narrow(rule, frame, { start: index, end: index + 1 });
  const part = unknownPartIn(rule, here);
  if (!part) return undefined;
  if (part.kind === 'name' && part.series === undefined && valueAt(frame.episodes, 'fault', index))
    return `The latest episode ${inSentence(WORDS.fault)}.`;
  const why = whyUnknown(part, here);
  return why && `${named(part)} is unknown: ${why}.`;
}

/**
 * Evaluates an expression and then each of its parts at the frame's last episode. Plain numbers are
 * left out.
 */
export function explainParts(tree: Tree, frame: Frame, depth = 0): ExplainedPart[] {
  if (tree.kind === 'number') return [];
  const value = lastValue(tree, frame);
  const known = !Number.isNaN(value);
  const offScale = isOffScale(tree, value) ? 'a jump from a flat history' : undefined;
  const note = known ? offScale : whyUnknown(tree, frame);
  return [
    {
      text: print(tree),
      depth,
      value: !known ? undefined : isCondition(tree) ? value !== 0 : value,
      isScore: quantityOf(tree, [...frame.episodes.columns.keys()]) === 'share',
      ...(note && { note }),
    },
    ...presentPartsOf(tree).flatMap((part) => explainParts(part, frame, depth + 1)),
  ];
}
