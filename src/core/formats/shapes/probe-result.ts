import { FULL_SCALE } from '../../episodes/fields';
import { FAULT_CODES, meanScore, type Measurement } from '../../episodes/from-scores';
import type { JsonObject } from '../../json';
import { OWN_KINDS } from '../format-names';
import { MEASURED_CI, MEASURED_FAULT, type Collector } from '../table/collector';
import { SERIES_HEADINGS, TIME_HEADINGS } from '../table/headings';
import { objectWriter } from '../table/object-rows';
import { describeBadCell } from '../table/columns';
import type { Shape } from './shape';

function isProbeResult(value: JsonObject): boolean {
  return (
    Array.isArray(value.scores) && ['normalized', 'responses', 'method'].some((key) => key in value)
  );
}

/** Two blank answers score as alike, so pairs with a blank one are left out. A null score is a pair that was not scored. */
function measure(scores: (number | null)[], responses: unknown): Measurement {
  const usable = Array.isArray(responses)
    ? responses.map((answer) => answer !== null && String(answer).trim() !== '')
    : undefined;
  if (usable && usable.filter(Boolean).length < 2)
    return { fault: usable.includes(false) ? 'empty' : 'failed' };
  const pairs = usable?.flatMap((first, index) =>
    usable.slice(index + 1).map((second) => first && second),
  );
  const counted = scores.flatMap((score, pair) =>
    pairs?.length === scores.length && !pairs[pair] ? [] : (score ?? []),
  );
  return counted.length > 0 ? { ci: meanScore(counted) } : { fault: 'unscored' };
}

function isScore(score: unknown): score is number | null {
  if (typeof score !== 'number') return score === null;
  return score >= 0 && score <= FULL_SCALE && (score < 1 || Number.isInteger(score));
}

function probeResultWriter({
  pass,
  measured,
}: Collector): (result: JsonObject, series?: string) => void {
  const write = objectWriter(measured);
  return (result, series) => {
    const scores = result.scores as unknown[];
    if (!scores.every(isScore)) {
      const bad = scores.find((score) => !isScore(score));
      return pass.badRow(
        describeBadCell('a score', bad, 'a whole number from 0 to 65535, or a fraction'),
      );
    }
    const areFractions = scores.some((score) => !Number.isInteger(score ?? 0));
    if (areFractions && scores.some((score) => (score ?? 0) > 1)) {
      return pass.badRow('scores mixes fractions with whole numbers; expected one scale');
    }
    const steps = areFractions
      ? scores.map((score) => score && Math.round(score * FULL_SCALE))
      : scores;
    const { ci, fault } = measure(steps, result.responses);
    const labels = [...SERIES_HEADINGS, ...TIME_HEADINGS].filter((key) => key in result);
    const measurement = fault ? { [MEASURED_FAULT]: FAULT_CODES[fault] } : { [MEASURED_CI]: ci };
    write(
      { ...Object.fromEntries(labels.map((key) => [key, result[key]])), ...measurement },
      series,
    );
  };
}

/** A probe's scores are disagreements between pairs of answers, and make one episode. */
export const probeResult: Shape = {
  label: OWN_KINDS.probeResult,
  open({ collector }) {
    const { as = 'disagreement' } = collector.pass.choices;
    const write = probeResultWriter(collector);
    return (value, series) => {
      if (as !== 'disagreement' || !isProbeResult(value)) return false;
      write(value, series);
      return true;
    };
  },
};
