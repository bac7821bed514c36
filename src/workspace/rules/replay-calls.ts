import {
  episodeNear,
  positionOf,
  spanOf,
  type Axis,
  type Range,
  type Spot,
} from '../../core/episodes/axis';
import { rowAt, type Episodes } from '../../core/episodes/columns';
import { decimate, type Point, type Viewport } from '../../core/episodes/decimate';
import { summarise } from '../../core/rules/engine/advance';
import { explain } from '../../core/rules/engine/explain';
import { obstacleAt } from '../../core/rules/engine/explain-parts';
import { idlenessOf, withStanding } from '../../core/rules/engine/explain-standing';
import { laneOf, worstNear, type Segment } from '../../core/rules/engine/lanes';
import type { Advanced, Explanation, Frame, ReplaySummary } from '../../core/rules/engine/replay';
import { partsOf } from '../../core/rules/language/names';
import type { Drawing } from '../../core/rules/panels';
import { compileRule, type Rule } from '../../core/rules/rule';
import { scoreFirings, type IncidentScore } from '../../core/rules/tuning/score';
import { Evaluations } from './evaluations';
import { loadFrame } from './frames';
import { incidentsOf } from './incidents';
import { replaySeries } from './replays';
import { requireSeries, type Row } from '../series';
import type { Workspace } from '../workspace';
import {
  liveLaneOf,
  readSavedRun,
  replaySavedRules,
  standingAt,
  type LiveSegment,
  type SavedRun,
} from './standing';

/** The column that holds an expression's values while they are drawn. No metric has this name. */
const DRAWN = '';
/** A level is drawn in coarser bins than its metric, which leaves room for its dashes. */
const BINS_A_LEVEL_BIN = 3;

export interface DrawnLines {
  drawing: Drawing;
  points: Point[];
  /** One line for each of the drawing's levels. */
  levels: Point[][];
}

export interface PlotData {
  viewport: Viewport;
  panels: DrawnLines[];
  incidents: Range[];
}

export interface ReplayView {
  lane: Segment[];
  summary: ReplaySummary;
  /** Says which divisor is 0, if that leaves the last episode unjudged, wholly or in part. */
  zeroDivisor?: string;
  /** How well the firings match the series' incidents. A series without any has no score. */
  score?: IncidentScore;
}

/** What the saved rule does on a series, beyond what its replay shows. */
export interface Standing {
  /** What it really did, if the series is live. */
  live?: LiveSegment[];
  /** Why it will fire no more, such as "expired at 2030-01-31". */
  stoppage?: string;
}

export interface Pointing {
  rule: Rule;
  liveId?: string;
  drawings: Drawing[];
  axis: Axis;
  spot: Spot;
}

export interface PointedRow extends Row {
  x: number;
  /** The value of each drawn line and level, by its expression. An unknown one is NaN. */
  drawn: Map<string, number>;
}

export class ReplayCalls {
  readonly #workspace: Workspace;
  readonly #evaluations = new Evaluations();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  async plot(seriesId: string, drawings: Drawing[], viewport: Viewport): Promise<PlotData> {
    const panels: DrawnLines[] = [];
    for (const drawing of drawings) {
      const scaled = (points: Point[]): Point[] =>
        points.map(({ x, y }) => ({ x, y: y && y * drawing.factor }));
      const coarse = { ...viewport, bins: Math.ceil(viewport.bins / BINS_A_LEVEL_BIN) };
      const levels: Point[][] = [];
      for (const level of drawing.levels)
        levels.push(scaled(decimate(await this.#evaluate(seriesId, level), DRAWN, coarse)));
      const own = await this.#evaluate(seriesId, drawing.expression);
      panels.push({ drawing, points: scaled(decimate(own, DRAWN, viewport)), levels });
    }

    const episodes = await this.#workspace.cache.load(seriesId);
    const position = positionOf(episodes, viewport.axis);
    const incidents = incidentsOf(this.#workspace.store, seriesId).flatMap(({ axis, from, to }) => {
      if (axis === viewport.axis) return { from, to };
      const { start, end } = spanOf(episodes, axis, { from, to });
      return end > start ? { from: position(start), to: position(end - 1) } : [];
    });
    return { viewport, panels, incidents };
  }

  /**
   * The episode that a pointer means: on a panel the spike or dip of its line, and elsewhere the
   * nearest at which `rule` is at its worst. On the lane of a live rule, `liveId` names that rule.
   */
  async near(seriesId: string, pointing: Pointing): Promise<PointedRow> {
    const { rule, liveId, drawings, axis, spot } = pointing;
    const episodes = await this.#workspace.cache.load(seriesId);
    const pointed = drawings.find(({ expression }) => expression === spot.line);
    const { expression, factor } = pointed ?? drawings[0]!;
    const lane = pointed
      ? undefined
      : ((await this.#saved(seriesId, liveId)) ?? (await this.#replay(seriesId, rule)).replay);
    const index =
      (lane && worstNear([lane.states], episodes, axis, spot)) ??
      episodeNear(
        await this.#evaluate(seriesId, expression),
        axis,
        { ...spot, y: pointed && spot.y && spot.y / factor },
        DRAWN,
      );
    const drawn = new Map<string, number>();
    for (const line of drawings.flatMap((drawing) => [drawing.expression, ...drawing.levels]))
      drawn.set(line, (await this.#evaluate(seriesId, line)).columns.get(DRAWN)![index]!);
    const x = positionOf(episodes, axis)(index);
    return { episode: index + 1, values: rowAt(episodes, index), x, drawn };
  }

  async outcome(seriesId: string, rule: Rule, viewport: Viewport): Promise<ReplayView> {
    const { frame, replay } = await this.#replay(seriesId, rule);
    const { episodes } = frame;
    const obstacle = obstacleAt(
      compileRule(rule),
      this.#evaluations.lendTo(frame),
      episodes.length - 1,
    );
    const incidents = incidentsOf(this.#workspace.store, seriesId);
    return {
      lane: laneOf([replay.states], episodes, viewport),
      summary: summarise(replay, episodes),
      zeroDivisor: obstacle?.kind === 'zero' ? obstacle.sentence : undefined,
      score: incidents.length > 0 ? scoreFirings(replay.firings, episodes, incidents) : undefined,
    };
  }

  async standing(seriesId: string, ruleId: string, viewport: Viewport): Promise<Standing> {
    const saved = await this.#saved(seriesId, ruleId);
    const live =
      saved?.live && liveLaneOf(saved.live, await this.#workspace.cache.load(seriesId), viewport);
    return { live, stoppage: saved?.stoppage };
  }

  /** Returns the stretches in which any saved rule that covers the series fires. */
  async savedLane(seriesId: string, viewport: Viewport): Promise<Segment[]> {
    const episodes = await this.#workspace.cache.load(seriesId);
    return laneOf(await replaySavedRules(this.#workspace, seriesId), episodes, viewport).filter(
      ({ kind }) => kind === 'firing' || kind === 'critical',
    );
  }

  /** The number of the episode that a pointer on that lane means, unless all rules are quiet there. */
  async savedNear(seriesId: string, axis: Axis, spot: Spot): Promise<number | undefined> {
    const episodes = await this.#workspace.cache.load(seriesId);
    const index = worstNear(
      await replaySavedRules(this.#workspace, seriesId),
      episodes,
      axis,
      spot,
    );
    return index === undefined ? undefined : index + 1;
  }

  /** Explains a draft of the saved rule `ruleId`, or of a new rule, at one episode. */
  async explain(
    seriesId: string,
    rule: Rule,
    episode: number,
    ruleId?: string,
  ): Promise<Explanation> {
    const compiled = compileRule(rule);
    const frame = await loadFrame(this.#workspace, compiled, seriesId);
    const replayed = explain(compiled, this.#evaluations.lendTo(frame), episode - 1);
    const { name } = requireSeries(this.#workspace.store, seriesId);
    const saved = await this.#saved(seriesId, ruleId);
    const standing = saved && standingAt(saved, rule, name, episode);
    return { ...replayed, reason: withStanding(replayed, idlenessOf(rule, name), standing) };
  }

  #saved(seriesId: string, ruleId: string | undefined): Promise<SavedRun | undefined> {
    return readSavedRun(this.#workspace.store, seriesId, ruleId, (rule) =>
      this.#replay(seriesId, rule),
    );
  }

  #replay(seriesId: string, rule: Rule): Promise<Advanced & { frame: Frame }> {
    return replaySeries(this.#workspace, rule, seriesId, (frame) =>
      this.#evaluations.lendTo(frame),
    );
  }

  /** The series' episodes, with an expression's values as the column `DRAWN`. */
  async #evaluate(seriesId: string, expression: string): Promise<Episodes> {
    const rule = compileRule({ name: '', when: `(${expression}) > 0` });
    const frame = await loadFrame(this.#workspace, rule, seriesId);
    const values = this.#evaluations.of(partsOf(rule.when)[0]!, frame);
    const { length, columns } = frame.episodes;
    return { length, columns: new Map(columns).set(DRAWN, values) };
  }
}
