import { positionOf, spanOf, type Range } from '../../core/episodes/axis';
import { decimate, type Point, type Viewport } from '../../core/episodes/decimate';
import { TIME } from '../../core/episodes/fields';
import { summarise } from '../../core/rules/engine/advance';
import { explain } from '../../core/rules/engine/explain';
import { laneOf, type Segment } from '../../core/rules/engine/lanes';
import { evaluateNumber } from '../../core/rules/language/evaluate';
import type { Plot } from '../../core/rules/plot';
import type { Explanation, ReplaySummary } from '../../core/rules/engine/replay';
import { compileRule, covers, type Rule } from '../../core/rules/rule';
import { scoreFirings, type IncidentScore } from '../../core/rules/tuning/score';
import { loadFrame } from './frames';
import { incidentsOf } from './incidents';
import { replaySeries } from './replays';
import { savedRules } from './saved-rules';
import { requireSeries } from '../series';
import type { Workspace } from '../workspace';

export interface PlotData {
  viewport: Viewport;
  scale: string;
  expression: string;
  points: Point[];
  incidents: Range[];
}

export interface ReplayView {
  lane: Segment[];
  summary: ReplaySummary;
  /** How well the firings match the series' incidents. A series without any has no score. */
  score?: IncidentScore;
}

export class ReplayCalls {
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  async plot(
    seriesId: string,
    { expression, scale, factor }: Plot,
    viewport: Viewport,
  ): Promise<PlotData> {
    const rule = compileRule({ name: '', when: `(${expression}) > 0` });
    const frame = await loadFrame(this.#workspace, rule, seriesId);
    const { episodes } = frame;
    const values = evaluateNumber(
      rule.when.kind === 'comparison' ? rule.when.left : rule.when,
      frame,
    );
    const columns = new Map([...episodes.columns].filter(([name]) => name === TIME)).set(
      '',
      values,
    );
    const points = decimate({ length: episodes.length, columns }, '', viewport).map(({ x, y }) => ({
      x,
      y: y && y * factor,
    }));

    const position = positionOf(episodes, viewport.axis);
    const incidents = incidentsOf(this.#workspace.store, seriesId).flatMap(({ axis, from, to }) => {
      if (axis === viewport.axis) return { from, to };
      const { start, end } = spanOf(episodes, axis, { from, to });
      return end > start ? { from: position(start), to: position(end - 1) } : [];
    });
    return { viewport, scale, expression, points, incidents };
  }

  async outcome(seriesId: string, rule: Rule, viewport: Viewport): Promise<ReplayView> {
    const {
      frame: { episodes },
      replay,
    } = await replaySeries(this.#workspace, rule, seriesId);
    const incidents = incidentsOf(this.#workspace.store, seriesId);
    return {
      lane: laneOf([replay.states], episodes, viewport),
      summary: summarise(replay, episodes),
      score: incidents.length > 0 ? scoreFirings(replay.firings, episodes, incidents) : undefined,
    };
  }

  /** Returns the stretches in which any saved rule that covers the series fires. */
  async savedLane(seriesId: string, viewport: Viewport): Promise<Segment[]> {
    const { store, cache } = this.#workspace;
    const { name } = requireSeries(store, seriesId);
    const episodes = await cache.load(seriesId);
    const states: Uint8Array[] = [];
    for (const { rule } of savedRules(store)) {
      if (rule.enabled === false || !covers(rule, name)) continue;
      states.push((await replaySeries(this.#workspace, rule, seriesId)).replay.states);
    }
    return laneOf(states, episodes, viewport).filter(
      ({ kind }) => kind === 'firing' || kind === 'critical',
    );
  }

  async explain(seriesId: string, rule: Rule, episode: number): Promise<Explanation> {
    const compiled = compileRule(rule);
    return explain(compiled, await loadFrame(this.#workspace, compiled, seriesId), episode - 1);
  }
}
