/** Puts a comparison into sentences. */
import { formatCount, formatPercent, formatSome, plural, shorten } from '../text';
import { SETTLED } from './estimates';
import { MOST_SAMPLES } from './pairing';
import type { Way } from './shuffle';
import type { Comparison, Decision, PromptComparison } from './types';

const PROMPT_LENGTH = 50;

export const DOUBTS = {
  failed: {
    own: 'Most of its requests failed on one side.',
    advice: 'Most requests failed on one side. Mend the cause and run again.',
  },
  wording: {
    own: 'Only the wording of its answers could be compared.',
    advice:
      'The answers are prose, of which only the wording could be compared. Give expected answers that can be checked, or compare by the method “meaning”.',
  },
  few: {
    own: 'Its answers differ, but there are too few to rule out chance.',
    advice:
      'The answers differ, but there are too few to rule out chance. Take more samples of each prompt; if the answers never repeat, give expected answers.',
  },
};
export type Doubt = keyof typeof DOUBTS;

export interface Grounds extends Omit<Comparison, 'finding' | 'notes'> {
  found: Way[];
  /** The cause for each prompt that was not assessed. */
  doubts: Doubt[];
  /** The number of prompts that had more answers than are compared. */
  thinned: number;
  /** The number of prompts of which only the expected part could be compared. */
  partial: number;
  /** The number of prompts whose JSON has come to be wrapped in other text. */
  wrapped: number;
}

const percent = (share: number): string => formatPercent(share, 0);
const points = (share: number): string => plural(Math.ceil(share * 100 - 1e-9), 'point');

function countOf(prompts: readonly PromptComparison[], decision: Decision): number {
  return prompts.filter((one) => one.decision === decision).length;
}

/** Names some of the prompts as the subject of a sentence. */
function someOf(count: number, { prompts: { length } }: Grounds): string {
  if (length === 1) return 'The prompt';
  return `${formatCount(count)} of ${plural(length, 'prompt')}`;
}

function accuracyInWords({ before, after, accuracyChange }: Grounds): string {
  const [from, to] = [before, after].map(({ accuracy }) => percent(accuracy!.value));
  if (from === to) return `Accuracy is ${from} on both sides`;
  const { value, low, high } = accuracyChange!;
  const verb = low <= 0 && high >= 0 ? 'went' : value < 0 ? 'fell' : 'rose';
  return `Accuracy ${verb} from ${from} to ${to}`;
}

/** A prompt that has stopped being right at all is named, even where chance could explain it. */
function nowWrongIn(prompts: readonly PromptComparison[]): string {
  const names = prompts
    .filter(({ leaning, after }) => leaning === 'worse' && after.accuracy === 0)
    .map(({ prompt }) => `“${shorten(prompt, PROMPT_LENGTH)}”`);
  if (names.length === 0) return '';
  return ` But ${formatSome(names, 2)} ${names.length > 1 ? 'were' : 'was'} wrong every time, which may be chance.`;
}

/** Whether a verdict that passes is about answers of which most are wrong. */
export function passesWhileWrong({
  decision,
  after,
}: Pick<Comparison, 'decision' | 'after'>): boolean {
  return (decision === 'same' || decision === 'better') && (after.accuracy?.value ?? 1) < 0.5;
}

export function findingOf(grounds: Grounds): string {
  const difference = differenceInWords(grounds);
  if (!passesWhileWrong(grounds)) return difference;
  const wrong =
    grounds.after.accuracy!.value === 0 ? 'Every checked answer is' : 'Most checked answers are';
  return `${wrong} wrong. ${difference}`;
}

function differenceInWords(grounds: Grounds): string {
  const { decision, prompts, doubts, accuracyChange } = grounds;
  const named = countOf(prompts, decision);
  if (prompts.length === 0) return 'The two sides have no prompt in common.';
  if (decision === 'not assessed')
    return `${someOf(doubts.length, grounds)} could not be assessed.`;
  if (decision === 'same') {
    const count =
      prompts.length > 1 ? ` on ${plural(prompts.length - doubts.length, 'prompt')}` : '';
    return `No difference found${count}.${accuracyChange ? ` ${accuracyInWords(grounds)}.` : ''}${nowWrongIn(prompts)}`;
  }
  if (decision === 'changed') {
    const subject = named > 0 ? someOf(named, grounds) : 'Taken together, the prompts';
    const rest = accuracyChange
      ? 'No drop in accuracy was found.'
      : 'Nothing says which are right.';
    return `${subject} got other answers. ${rest}`;
  }
  if (named === 0 || prompts.length === 1) return `${accuracyInWords(grounds)}.`;
  return `${someOf(named, grounds)} got ${decision} beyond noise. ${accuracyInWords(grounds)} overall.`;
}

function hidingInWords({ hiding, before, accuracyChange }: Grounds): string[] {
  if (!hiding || before.accuracy?.value === 0) return [];
  const { drop, samples } = hiding;
  const of = accuracyChange ? 'accuracy' : 'the share of the usual answers';
  const size = `A drop in ${of} of up to ${points(Math.max(drop, 0.01))} could still hide.`;
  if (!samples) return [size];
  const more =
    samples > MOST_SAMPLES ? `, but a run takes at most ${MOST_SAMPLES}. Add prompts` : '';
  return [
    `${size} About ${formatCount(samples)} samples a prompt would narrow that to ${points(SETTLED)}${more}.`,
  ];
}

function doubtsInWords(grounds: Grounds): string[] {
  const { decision, doubts } = grounds;
  return (Object.keys(DOUBTS) as Doubt[]).flatMap((doubt) => {
    const { length } = doubts.filter((one) => one === doubt);
    // Prompts that are too thin to judge alone are no gap once the total has spoken.
    const isMoot = doubt === 'few' && !['same', 'not assessed'].includes(decision);
    if (length === 0 || isMoot) return [];
    const { advice } = DOUBTS[doubt];
    const isSaid = decision === 'not assessed' && length === doubts.length;
    return isSaid
      ? advice
      : `${plural(length, 'prompt was', 'prompts were')} not assessed. ${advice}`;
  });
}

export function notesOf(grounds: Grounds): string[] {
  const { decision, found, prompts, before, after, thinned, partial, wrapped } = grounds;
  if (prompts.length === 0)
    return [
      'Prompts pair by their text. Run the same prompts on both sides, or compare two single runs.',
    ];
  const others = found.filter((way) => way !== decision && countOf(prompts, way) > 0);
  const neverRight = prompts.filter(
    (one) => one.before.accuracy === 0 && one.after.accuracy === 0,
  ).length;
  const isSpread = found.some((way) => way === decision) && countOf(prompts, decision) === 0;
  const failedShare = ({ failed, samples }: typeof before): string => percent(failed / samples);
  return [
    ...hidingInWords(grounds),
    ...(isSpread
      ? ['The difference is in the total: no single prompt has enough samples to show it alone.']
      : []),
    ...others.map(
      (way) =>
        `${plural(countOf(prompts, way), decision === 'not assessed' ? 'prompt' : 'other prompt')} got ${way === 'changed' ? 'different answers' : way} beyond noise.`,
    ),
    ...doubtsInWords(grounds),
    ...(wrapped > 0
      ? [
          `On ${plural(wrapped, 'prompt')} the JSON now comes within other text or a code fence. That is not counted as a change, but it breaks a plain parser.`,
        ]
      : []),
    ...(neverRight > 0
      ? [`${plural(neverRight, 'prompt is', 'prompts are')} always wrong on both sides.`]
      : []),
    ...(partial > 0
      ? [
          `On ${plural(partial, 'prompt')} only the expected answer was checked. The rest is prose, which takes the method “meaning”.`,
        ]
      : []),
    ...(thinned > 0
      ? [
          `${plural(thinned, 'prompt has', 'prompts have')} more than ${MOST_SAMPLES} answers on a side. Only that many were compared, from the latest runs.`,
        ]
      : []),
    ...(after.failed / after.samples > before.failed / before.samples + SETTLED
      ? [
          `Samples without a usable answer rose from ${failedShare(before)} to ${failedShare(after)}. An empty or refused reply counts as wrong, and a request that failed does not count.`,
        ]
      : []),
    ...(before.cutOff + after.cutOff > 0
      ? [
          `${plural(before.cutOff + after.cutOff, 'answer was', 'answers were')} cut off, and judged as far as that. A higher token cap may change the result.`,
        ]
      : []),
    ...[before, after].flatMap(({ name, unpaired }) =>
      unpaired > 0
        ? `${plural(unpaired, 'prompt')} that only ${name} has ${unpaired === 1 ? 'was' : 'were'} left out.`
        : [],
    ),
  ];
}
