import { FULL_SCALE } from '../episodes/fields';
import { meanScore } from '../episodes/from-scores';
import { MEASURED_CI, type Collector } from './collector';
import { SERIES_HEADINGS, TIME_HEADINGS } from './headings';
import { objectWriter, type JsonObject } from './json-rows';
import { describeBadCell } from './table-columns';

export function isProbeResult(value: JsonObject): boolean {
  return (
    Array.isArray(value.scores) && ['normalized', 'responses', 'method'].some((key) => key in value)
  );
}

/** A probe's scores are disagreements between pairs of answers, and make one episode. */
export function probeResultWriter({
  pass,
  measured,
}: Collector): (result: JsonObject, series?: string) => void {
  const write = objectWriter(measured);
  return (result, series) => {
    const written = result.scores as unknown[];
    const scores = written.map((score) => (typeof score === 'number' ? score : NaN));
    const bad = scores.findIndex(
      (score) => !(score >= 0 && score <= FULL_SCALE && (score < 1 || Number.isInteger(score))),
    );
    if (bad >= 0) {
      return pass.badRow(
        describeBadCell('a score', written[bad], 'a whole number from 0 to 65535, or a fraction'),
      );
    }
    if (scores.length === 0) return pass.badRow('scores is empty; expected at least one score');
    const areFractions = scores.some((score) => !Number.isInteger(score));
    if (areFractions && scores.some((score) => score > 1)) {
      return pass.badRow('scores mixes fractions with whole numbers; expected one scale');
    }
    const ci = meanScore(
      areFractions ? scores.map((score) => Math.round(score * FULL_SCALE)) : scores,
    );
    const labels = [...SERIES_HEADINGS, ...TIME_HEADINGS].filter((key) => key in result);
    write(
      { ...Object.fromEntries(labels.map((key) => [key, result[key]])), [MEASURED_CI]: ci },
      series,
    );
  };
}
