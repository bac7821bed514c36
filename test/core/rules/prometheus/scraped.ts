import { parse } from 'yaml';
import { isScore, TIME } from '../../../../src/core/episodes/fields';
import { advance, initialState } from '../../../../src/core/rules/engine/advance';
import { STATE } from '../../../../src/core/rules/engine/replay';
import { scoreOfStep } from '../../../../src/core/rules/language/evaluation/score-steps';
import { exportToPrometheus } from '../../../../src/core/rules/prometheus/export';
import { prometheusName } from '../../../../src/core/rules/prometheus/selectors';
import { compileRule, covers } from '../../../../src/core/rules/rule';

const EVALUATIONS_A_STEP = 2;

/** The gauges of a series whose first episode comes `late`, as scrapes `every` so often see them. */
function gaugesOf({ name, frame: { episodes }, step }, { every, late }) {
  return [...episodes.columns]
    .filter(([column]) => column !== TIME)
    .map(([column, values]) => ({
      series: `${prometheusName(column)}{series="${name}"}`,
      values: [
        ...Array(Math.ceil(late / every)).fill('_'),
        ...[...values].map(
          (value) => `${isScore(column) ? scoreOfStep(value) : value}+0x${step / every - 1}`,
        ),
      ].join(' '),
    }));
}

/**
 * Exports the rules, with tests that expect Waver's replay of each whole series, at and between the
 * multiples of its step. `firing` counts the replays in which a rule fired.
 */
export function scraped(rules, sources, scrape) {
  const { rulesFile, leftOut } = exportToPrometheus(rules, sources);
  const alerts = parse(rulesFile.text).groups.flatMap((group) => group.rules);
  const firstSeen = Math.ceil(scrape.late / scrape.every) * scrape.every;
  let firing = 0;
  const testsFiles = sources.map((source) => {
    const { name: series, frame, step } = source;
    const interval = step / EVALUATIONS_A_STEP;
    const checks = rules.flatMap((rule) => {
      const alert = alerts.find((each) => each.alert === rule.name);
      if (!alert) return [];
      const { states } = advance(compileRule(rule), initialState(), frame).replay;
      const stateAt = (index) => (covers(rule, series) ? states[index] & ~STATE.blind : 0);
      firing += states.some((_, index) => stateAt(index) >= STATE.firing);
      return Array.from({ length: (states.length - 1) * EVALUATIONS_A_STEP }, (_, turn) => {
        // An alert with a subquery judges the episode that stood at the last multiple of the step.
        const time = turn * interval;
        const read = alert.expr.includes('last_over_time') ? time - (time % step) : time;
        const state = stateAt(Math.floor((read - firstSeen) / step));
        const severities = [STATE.firing, STATE.critical].flatMap((level, index) =>
          state >= level ? ['warn', 'critical'][index] : [],
        );
        return {
          eval_time: `${time}ms`,
          alertname: rule.name,
          exp_alerts: severities.map((severity) => ({
            exp_labels: { series, severity },
            exp_annotations: { summary: rule.when },
          })),
        };
      });
    });
    const test = {
      interval: `${scrape.every}ms`,
      input_series: gaugesOf(source, scrape),
      alert_rule_test: checks,
    };
    const file = {
      rule_files: [`${rulesFile.name}.yml`],
      evaluation_interval: `${interval}ms`,
      tests: [test],
    };
    return { name: `scraped-${series}`, text: JSON.stringify(file) };
  });
  return { rulesFile, testsFiles, leftOut, firing };
}
