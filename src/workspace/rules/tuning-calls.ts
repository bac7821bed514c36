import { boundOf } from '../../core/rules/language/bound';
import { compileRule, type Rule } from '../../core/rules/rule';
import { dialOf } from '../../core/rules/tuning/basis';
import { heatMapOf, type HeatMap } from '../../core/rules/tuning/heat-map';
import { snapped, type Incident, type IncidentPeriod } from '../../core/rules/tuning/incident';
import { incidentRows, readPeriods } from '../../core/rules/tuning/read-incidents';
import { scoreFirings, type IncidentScore } from '../../core/rules/tuning/score';
import type { Tuning } from '../../core/rules/tuning/signal';
import {
  suggest,
  type SuggestOptions,
  type Suggestions,
} from '../../core/rules/tuning/suggest/suggest';
import type { Progress, Task } from '../../core/task';
import { Evaluations } from './evaluations';
import { loadFrame } from './frames';
import {
  addIncidents,
  incidentsOf,
  removeIncidents,
  storeIncidents,
  type Addition,
} from './incidents';
import { replaySeries } from './replays';
import { pacer } from '../pacing';
import type { Workspace } from '../workspace';

/** Pauses like `pacer`, and reports each further per cent. */
function reportingPacer(task: Task): (progress: Progress) => Promise<void> {
  const pause = pacer(task.signal);
  let reported: number | undefined;
  return ({ label, fraction }) => {
    const percent = Math.floor((fraction ?? 0) * 100);
    if (percent !== reported) task.report({ label, fraction });
    reported = percent;
    return pause();
  };
}

export class TuningCalls {
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  incidents(seriesId: string): Incident[] {
    return incidentsOf(this.#workspace.store, seriesId);
  }

  /** The ends may come in either order, and between episodes, as a drag gives them. */
  async addIncident(seriesId: string, { axis, ...range }: IncidentPeriod): Promise<Addition> {
    const [from, to] = [Math.min(range.from, range.to), Math.max(range.from, range.to)];
    const episodes = await this.#workspace.cache.load(seriesId);
    return addIncidents(this.#workspace, seriesId, [snapped(episodes, { axis, from, to })]);
  }

  /** `zone` is that of a time which names none. */
  async addTypedIncident(
    seriesId: string,
    start: string,
    end: string,
    zone?: string,
  ): Promise<Addition> {
    return addIncidents(this.#workspace, seriesId, readPeriods([{ start, end }], zone), zone);
  }

  async importIncidents(seriesId: string, text: string): Promise<Addition> {
    const rows = incidentRows(text);
    const periods = readPeriods(rows).map((period, at) => ({ ...period, place: rows[at]?.place }));
    return addIncidents(this.#workspace, seriesId, periods);
  }

  removeIncidents(seriesId: string, ids: string[]): Promise<void> {
    return removeIncidents(this.#workspace.store, seriesId, ids);
  }

  /** Takes back a deletion, also of incidents that lie outside the series. */
  restoreIncidents(seriesId: string, incidents: Incident[]): Promise<number> {
    return storeIncidents(this.#workspace.store, seriesId, incidents);
  }

  async score(seriesId: string, rule: Rule): Promise<IncidentScore> {
    const { frame, replay } = await replaySeries(this.#workspace, rule, seriesId);
    return scoreFirings(replay.firings, frame.episodes, this.incidents(seriesId));
  }

  /** With `marked`, the rule's own threshold is among those on the map. `dial` is as in a `Basis`. */
  async heatMap(
    seriesId: string,
    rule: Rule,
    options: { marked: boolean; dial?: number },
    task: Task,
  ): Promise<HeatMap> {
    const dial = dialOf({ rule, ...options });
    const tuning = await this.#tuning(seriesId, rule, dial?.alone);
    // The condition is evaluated for each column of the map, and its windows need not be.
    const frame = dial ? new Evaluations().lendTo(tuning.frame) : tuning.frame;
    return heatMapOf({ ...tuning, frame, dial }, options.marked, reportingPacer(task));
  }

  /** The task hears of the cards so far as well as of the progress. */
  async suggest(
    seriesId: string,
    rule: Rule,
    options: SuggestOptions,
    task: Task<Progress | Suggestions>,
  ): Promise<Suggestions> {
    const listener = { pause: reportingPacer(task), show: task.report };
    return suggest(await this.#tuning(seriesId, rule), options, listener);
  }

  async #tuning(seriesId: string, source: Rule, bounded = source.when): Promise<Tuning> {
    const rule = compileRule(source);
    const bound = boundOf(bounded);
    if (!bound) throw new Error('Only one value above or below a number can be tuned.');
    const frame = await loadFrame(this.#workspace, rule, seriesId);
    return { rule, bound, frame, incidents: this.incidents(seriesId) };
  }
}
