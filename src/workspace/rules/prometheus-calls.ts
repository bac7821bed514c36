import { valueAt } from '../../core/episodes/columns';
import { TIME } from '../../core/episodes/fields';
import type { PrometheusExport } from '../../core/rules/prometheus/export';
import { regularStep, roughStep, type GivenStep } from '../../core/rules/prometheus/step';
import type { Source } from '../../core/rules/prometheus/timings';
import type { Stretch } from '../../core/rules/engine/replay';
import { checkRule, compileRule, covers, seriesNamedBy, type Rule } from '../../core/rules/rule';
import { loadFrame } from './frames';
import type { SeriesRecord } from '../../io/storage/records/series';
import type { Workspace } from '../workspace';

export class PrometheusCalls {
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** The series on screen, `shownId`, is only the first choice for the tests of a rule that covers it. */
  async export(rules: Rule[], shownId?: string, given?: GivenStep): Promise<PrometheusExport> {
    // The exporter is loaded on demand. With its YAML library it is an eighth of the worker's code,
    // and every page waits for the worker to start.
    const { exportToPrometheus } = await import('../../core/rules/prometheus/export');
    return exportToPrometheus(rules, await this.#sourcesFor(rules, shownId), given);
  }

  /** Loads the series that a rule covers: the one on screen, then the newest. */
  async #sourcesFor(rules: Rule[], shownId: string | undefined): Promise<Source[]> {
    const { store, cache } = this.#workspace;
    const valid = rules
      .filter((rule) => checkRule(rule).every(({ severity }) => severity !== 'error'))
      .map(compileRule);
    const rank = ({ id, datasetId }: SeriesRecord): number =>
      id === shownId ? Number.MAX_VALUE : (store.get('datasets', datasetId)?.createdAt ?? 0);
    const ranked = store
      .all('series')
      .toSorted((a, b) => rank(b) - rank(a) || a.position - b.position);
    const sources: Source[] = [];
    for (const { id, name } of ranked) {
      const running = valid.filter((rule) => covers(rule, name));
      if (running.length === 0) continue;
      const episodes = await cache.load(id);
      const others = new Map<string, Stretch>();
      for (const rule of running.filter((each) => seriesNamedBy(each).length > 0)) {
        const frame = await loadFrame(this.#workspace, rule, id);
        frame.others?.forEach((stretch, other) => others.set(other, stretch));
      }
      const frame = { episodes, offset: 0, firstTime: valueAt(episodes, TIME, 0), others };
      const step = regularStep(episodes);
      sources.push({ name, frame, step, roughStep: step ? undefined : roughStep(episodes) });
    }
    return sources;
  }
}
