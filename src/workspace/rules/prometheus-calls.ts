import { valueAt } from '../../core/episodes/columns';
import { TIME } from '../../core/episodes/fields';
import type { PrometheusExport } from '../../core/rules/prometheus/export';
import type { Stretch } from '../../core/rules/engine/replay';
import { checkRule, compileRule, type Rule } from '../../core/rules/rule';
import { loadFrame } from './frames';
import { requireSeries } from '../series';
import type { Workspace } from '../workspace';

export class PrometheusCalls {
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  async export(
    rules: Rule[],
    seriesId: string | undefined,
  ): Promise<PrometheusExport & { seriesName?: string }> {
    // The exporter is loaded on demand. With its YAML library it is an eighth of the worker's code,
    // and every page waits for the worker to start.
    const { exportToPrometheus } = await import('../../core/rules/prometheus/export');
    if (seriesId === undefined) return exportToPrometheus(rules);
    const { name } = requireSeries(this.#workspace.store, seriesId);
    const episodes = await this.#workspace.cache.load(seriesId);
    const others = new Map<string, Stretch>();
    for (const rule of rules) {
      if (checkRule(rule).some(({ severity }) => severity === 'error')) continue;
      const frame = await loadFrame(this.#workspace, compileRule(rule), seriesId);
      frame.others?.forEach((stretch, other) => others.set(other, stretch));
    }
    const frame = { episodes, offset: 0, firstTime: valueAt(episodes, TIME, 0), others };
    return { ...exportToPrometheus(rules, { name, frame }), seriesName: name };
  }
}
