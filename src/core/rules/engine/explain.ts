import { valueAt, viewOf } from '../../episodes/columns';
import { TIME } from '../../episodes/fields';
import { formatList, plural } from '../../text';
import { advance, initialState } from './advance';
import { explainParts, obstacleAt } from './explain-parts';
import { narrow } from './history';
import { TIME_UNITS } from '../language/span';
import { evaluateCondition } from '../language/evaluation/evaluate';
import { evaluateWhen } from '../language/evaluation/evaluate-when';
import { joinedBy } from '../language/names';
import { print } from '../language/print';
import type { RuleSpan, Tree } from '../language/tree';
import { stateCode, UNKNOWNS_TO_BLIND } from './lifecycle';
import {
  TRUTH,
  type ExplainedPart,
  type Explanation,
  type Frame,
  type RuleState,
  type Wait,
} from './replay';
import {
  EXPRESSION_FIELDS,
  hasExpired,
  hasReachedLimit,
  isSnoozed,
  type CompiledRule,
} from '../rule';

interface Moment {
  rule: CompiledRule;
  before: RuleState;
  after: RuleState;
  time: number | undefined;
  when: ExplainedPart['value'];
  clearWhen: ExplainedPart['value'];
  causes: Tree[];
  /** Says why the episode cannot be judged, unless a value is simply missing. */
  obstacle?: string;
}

function duration(ms: number): string {
  const unit = TIME_UNITS.find((each) => ms >= each.ms && ms % each.ms === 0);
  return unit ? plural(ms / unit.ms, unit.word) : plural(Math.floor(ms / 1000), 'second');
}

function progress(wait: Wait, span: RuleSpan, time: number): string {
  if ('episodes' in span) return `${wait.episodes} of the ${plural(span.episodes, 'episode')}`;
  return `${duration(time - (wait.since ?? time))} of the ${duration(span.ms)}`;
}

function whyStopped({ rule, before, after }: Moment): string | undefined {
  if (hasExpired(rule, after.lastTime))
    return `Expired: the rule was valid until ${rule.source.validUntil}.`;
  if (hasReachedLimit(rule, before))
    return `Stopped: the rule has reached its trigger limit of ${plural(rule.triggerLimit!, 'firing')}.`;
  return undefined;
}

function whyUnchanged({ after, when, obstacle }: Moment): string {
  const phase = after.firingFrom ? 'firing' : after.pendingFrom ? 'pending' : 'quiet';
  const what = when === undefined ? 'the condition' : 'the condition to clear';
  const verdict =
    after.unknowns >= UNKNOWNS_TO_BLIND
      ? `Blind: ${what} has been unknown for ${plural(after.unknowns, 'episode')}, so the rule stays ${phase}.`
      : `Unknown: ${what} cannot be evaluated here, so the rule stays ${phase}.`;
  return obstacle ? `${verdict} ${obstacle}` : verdict;
}

function whyPending({ rule, after, time }: Moment): string {
  if ('ms' in rule.for! && time === undefined)
    return `Pending: it must hold for ${duration(rule.for.ms)}, but this episode has no time.`;
  return `Pending: true for ${progress(after.breach, rule.for!, time ?? 0)} that it needs.`;
}

function whyFiring({ rule, after, time, when }: Moment): string {
  if (after.firingFrom === after.seen) {
    return after.pendingFrom === after.seen
      ? 'Firing: the condition came true here.'
      : `Firing: the condition has held since episode ${after.pendingFrom}, which is long enough.`;
  }
  const opening = `Firing since episode ${after.firingFrom}`;
  if (when) return `${opening}: the condition is true.`;
  if (after.calm.episodes === 0)
    return `${opening}: the condition is false, but the condition to clear is not met.`;
  return `${opening}: clear for ${progress(after.calm, rule.keepFiringFor!, time ?? 0)} that it keeps firing.`;
}

/** Finds which alternatives of an OR hold at `index`. A condition that offers no choice has none. */
function causesAt(rule: CompiledRule, frame: Frame, index: number): Tree[] {
  const alternatives = joinedBy(['OR', 'XOR'], rule.when);
  if (alternatives.length === 1) return [];
  const here = narrow(rule, frame, { start: index, end: index + 1 });
  return alternatives.filter((tree) => evaluateCondition(tree, here).at(-1) === TRUTH.true);
}

function reasonAt(moment: Moment): string {
  const { rule, before, after, when, clearWhen, causes } = moment;
  const stopped = whyStopped(moment);
  if (stopped) return stopped;
  const needsClearing = rule.clearWhen && before.firingFrom !== 0 && !when;
  if (when === undefined || (needsClearing && clearWhen === undefined)) return whyUnchanged(moment);
  if (after.firingFrom !== 0) {
    const escalated = after.criticalFrom > after.firingFrom;
    return [
      whyFiring(moment),
      ...(causes.length > 0
        ? [`It ${when ? 'fires' : 'began'} on ${formatList(causes.map(print))}.`]
        : []),
      ...(escalated ? [`It became critical at episode ${after.criticalFrom}.`] : []),
    ].join(' ');
  }
  if (after.pendingFrom !== 0) return whyPending(moment);
  if (before.firingFrom !== 0)
    return `Quiet: the firing that began at episode ${before.firingFrom} resolved here.`;
  return before.pendingFrom !== 0
    ? 'Quiet: the condition turned false before it had held for long enough.'
    : 'Quiet: the condition is false.';
}

/** Explains why the rule did or did not fire at `index`, a position in the frame from 0. */
export function explain(rule: CompiledRule, frame: Frame, index: number): Explanation {
  const earlier = { ...frame, episodes: viewOf(frame.episodes, { start: 0, end: index }) };
  const before = advance(rule, initialState(), earlier).state;
  const here = narrow(rule, frame, { start: index, end: index + 1 });
  const after = advance(rule, before, here).state;
  const expressions = EXPRESSION_FIELDS.flatMap((field) =>
    rule[field] ? [{ field, parts: explainParts(rule[field], here) }] : [],
  );
  const [whole] = expressions[0]!.parts;
  const obstacle = obstacleAt(rule, frame, index)?.sentence;
  const sitsOut =
    whole?.value === undefined && evaluateWhen(rule.when, here).at(-1) === TRUTH.false;
  if (whole && sitsOut) whole.value = false;
  const valueOf = (field: string) =>
    expressions.find((each) => each.field === field)?.parts[0]?.value;
  const time = valueAt(frame.episodes, TIME, index);
  // A firing that outlasts its condition is put down to what began it.
  const causes =
    after.firingFrom === 0
      ? []
      : causesAt(rule, frame, valueOf('when') ? index : after.firingFrom - 1 - frame.offset);
  const reason = reasonAt({
    rule,
    before,
    after,
    time,
    causes,
    obstacle,
    when: valueOf('when'),
    clearWhen: valueOf('clearWhen'),
  });
  return {
    state: stateCode(after),
    reason: [
      reason,
      ...(sitsOut ? ['Part of the OR was not judged.', ...(obstacle ? [obstacle] : [])] : []),
      ...(isSnoozed(rule, time) ? ['Notices are snoozed.'] : []),
    ].join(' '),
    causes: causes.map(({ from, to }) => ({ from, to })),
    expressions,
  };
}
