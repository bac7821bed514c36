/** Says what has changed, in the user's terms. */
import { TOOLS_FIELD } from '../agreement/data';
import { formatCount, formatPercent, plural, shorten } from '../text';
import { countsIn, facetsOf, logFactorOf, type Facet, type Side } from './evidence';
import type { AnswerGroup, PromptHistory } from './history';

const PROMPTS_NAMED = 3;
const TITLE_LENGTH = 50;

export interface PromptChange {
  key: string;
  title: string;
  since: number;
  /** For example "Lyon rose from 10% to 50%". */
  movement: string;
  /** The field that `movement` is about, or '' for whole answers. */
  field: string;
}

export interface AnswerChange {
  /** The first episode that is thought to be changed. */
  since: number;
  sentence: string;
  /** The prompts that changed, the clearest first. */
  prompts: PromptChange[];
}

function sharesIn(facet: Facet, side: Side): Float64Array {
  const counts = countsIn(facet, side);
  const total = counts.reduce((sum, count) => sum + count);
  return counts.map((count) => count / total);
}

export function labelOfGroup({ label, doubted, matches }: AnswerGroup): string {
  return doubted > matches ? `answers such as “${label}”` : label;
}

function nameOf({ groups }: PromptHistory, field: string, value: string): string | undefined {
  if (field === TOOLS_FIELD) return `calls of ${value}`;
  if (field !== '') return `${field}: ${value}`;
  const group = groups.find(({ id }) => id === value);
  return group && labelOfGroup(group);
}

function movementOf(history: PromptHistory): { movement: string; field: string; strength: number } {
  const [before, after]: [Side, Side] = [
    [0, 1],
    [1, history.recent.length + 1],
  ];
  const moves = facetsOf(history).flatMap((facet) => {
    const strength = logFactorOf(facet, before, after);
    const [was, is] = [sharesIn(facet, before), sharesIn(facet, after)];
    return facet.values.flatMap((value, column) => {
      const name = nameOf(history, facet.field, value);
      const [from, to] = [was[column]!, is[column]!];
      // A field says more than a whole answer, and what came says more than what went.
      const interest =
        Math.abs(to - from) *
        (facet.field === '' ? 1 : facet.field === TOOLS_FIELD ? 2 : 1.9) *
        (to > from ? 1.5 : 1);
      return name === undefined ? [] : [{ name, field: facet.field, from, to, strength, interest }];
    });
  });
  const strength = Math.max(...moves.map((move) => move.strength));
  const [best] = moves
    .filter((move) => move.strength >= Math.min(strength, strength / 4))
    .sort((a, b) => b.interest - a.interest);
  if (!best) return { movement: 'the answers are not the usual ones', field: '', strength: 0 };
  const [from, to] = [formatPercent(best.from, 0), formatPercent(best.to, 0)];
  const verb = best.to > best.from ? 'rose' : 'fell';
  return { movement: `${best.name} ${verb} from ${from} to ${to}`, field: best.field, strength };
}

/** `changed` has at least one prompt, out of the `total` that the series asks. */
export function describeChange(changed: readonly PromptHistory[], total: number): AnswerChange {
  const prompts = changed
    .map((history) => ({ history, ...movementOf(history) }))
    .sort((a, b) => b.strength - a.strength)
    .map(({ history: { key, title, changedSince }, movement, field }) => ({
      key,
      title,
      since: changedSince!,
      movement,
      field,
    }));
  const since = prompts.reduce((first, prompt) => Math.min(first, prompt.since), Infinity);
  const opening = `Since run ${formatCount(since)}`;
  if (total === 1) return { since, sentence: `${opening}, ${prompts[0]!.movement}.`, prompts };
  const named = prompts
    .slice(0, PROMPTS_NAMED)
    .map(({ title, movement }) => `for “${shorten(title, TITLE_LENGTH)}”, ${movement}`);
  if (prompts.length > PROMPTS_NAMED)
    named.push(`and ${formatCount(prompts.length - PROMPTS_NAMED)} more`);
  const count = `${formatCount(prompts.length)} of ${plural(total, 'prompt')}`;
  return { since, sentence: `${opening}, ${count} changed: ${named.join('; ')}.`, prompts };
}

/** Returns what a notice says at the first episode after a change. */
export function endOfChange(isAccepted: boolean): string {
  return isAccepted
    ? 'The change was accepted as the new normal.'
    : 'The answers are the usual ones again.';
}
