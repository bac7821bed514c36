/** A side with gaps can show a fault, but cannot show that all is well. */
import { formatCount, plural } from '../text';
import type { Comparison, PromptSide, Side } from './types';

/** While a drop of more than this could hide, "no difference found" says little. */
export const WIDE_DROP = 0.2;

const isAnswered = ({ answers, samples }: PromptSide): boolean =>
  answers.reduce((sum, { count }) => sum + count, 0) * 2 > samples;

/** Says why the prompts that were compared cannot vouch for the rest, if they cannot. */
function gapIn(
  { before, after, prompts, hiding }: Comparison,
  { rows, planned }: Side,
): string | undefined {
  if (rows.length < (planned ?? 0))
    return `The run of ${after.name} ended after ${formatCount(rows.length)} of ${plural(planned!, 'prompt')}. Run it again.`;
  if (after.failed * 2 > after.samples)
    return `${formatCount(after.failed)} of the ${plural(after.samples, 'sample')} of ${after.name} gave no usable answer.`;
  const lost = prompts.filter((one) => isAnswered(one.before) && !isAnswered(one.after));
  if (lost.length > 0)
    return `Most requests failed for ${plural(lost.length, 'prompt')} that ${before.name} had answered. Mend the cause and run again.`;
  const leaning = (way: string): number =>
    prompts.filter(({ decision, leaning }) => decision === 'not assessed' && leaning === way)
      .length;
  if (leaning('worse') > leaning('better') && (hiding?.drop ?? 0) > WIDE_DROP)
    return `${plural(leaning('worse'), 'prompt')} went from right to wrong, but there are too few samples to rule out chance. Take more of each.`;
  // A side that asked all that it meant to may well have dropped prompts on purpose.
  const fuller = (planned ? [after] : [after, before]).find(
    ({ unpaired }) => unpaired > prompts.length,
  );
  return (
    fuller &&
    `Only ${formatCount(prompts.length)} of the ${plural(prompts.length + fuller.unpaired, 'prompt')} of ${fuller.name} could be paired. Run the same prompts on both sides.`
  );
}

export function allowForGaps<Address>(
  comparison: Comparison<Address>,
  after: Side,
): Comparison<Address> {
  const gap = ['same', 'better'].includes(comparison.decision) && gapIn(comparison, after);
  if (!gap) return comparison;
  const notes = [`Of the prompts that were compared: ${comparison.finding}`];
  return { ...comparison, decision: 'not assessed', finding: gap, notes, hiding: undefined };
}
