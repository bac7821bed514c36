import {
  episodeCovering,
  episodeNear,
  positionOf,
  spanOf,
  type Axis,
  type Range,
  type Spot,
} from '../../core/episodes/axis';
import { boundsOf, type Bounds } from '../../core/episodes/bounds';
import { chartLines, chartMarks, type Marks } from '../../core/episodes/chart';
import {
  rowAt,
  valueAt,
  viewOf,
  type Episode,
  type Episodes,
  type Span,
} from '../../core/episodes/columns';
import { compareEpisodes, type EpisodeComparison } from '../../core/episodes/compare';
import { decimate, type Point, type Trace, type Viewport } from '../../core/episodes/decimate';
import { CORRECT, isScore } from '../../core/episodes/fields';
import { filteredPage, type EpisodeFilter } from '../../core/episodes/filter';
import { canDerive, deriveMissing } from '../../core/episodes/from-scores';
import {
  standingCounts,
  distributionOf,
  flagCount,
  momentsOf,
  type Distribution,
  type Moments,
} from '../../core/episodes/statistics';
import { writeEpisodes } from '../../core/formats/write';
import { summariseCheck, type CheckSummary } from '../../core/check/threshold-check';
import type { Task } from '../../core/task';
import { shorten } from '../../core/text';
import { blobOf } from './blob-of';
import { checkSettings } from './check-settings';
import { checkedEpisodes } from './checked-episodes';
import { recordedAt } from './recorded';
import { findRun, findServedChanges } from '../probes';
import { requireSeries } from './cache';
import { writeSeries } from './writing';
import type { Workspace } from '../workspace';

const SPARKLINE_BINS = 60;
const PROMPT_SHOWN = 200;
const MEDIA_TYPES = { json: 'application/json', csv: 'text/csv' };

/** A series, or the part of it within a range. */
export interface EpisodeSelection {
  seriesId: string;
  axis: Axis;
  range?: Range;
}

export interface ChartData {
  viewport: Viewport;
  series: { id: string; lines: Map<string, Trace>; marks?: Marks }[];
}

export interface Figures {
  span: Span;
  column: string;
  distribution: Distribution | undefined;
  /** How many episodes lie in each band, and how many have none. Only a score has these. */
  bands?: number[];
  unassessed?: number;
  /** Every column of the series. */
  columns: string[];
  ghosts: number | undefined;
  faults: number | undefined;
}

export interface Row {
  episode: number;
  values: Episode;
  /** A change of the served model or its fingerprint. */
  note?: string;
  /** The start of the prompt, in a table of imported answers. */
  prompt?: string;
}

/** The episode that gives one line of an overlay its value, and where on the axis it lies. */
export interface Reading extends Row {
  seriesId: string;
  column: string;
  x: number;
}

export interface FleetRow {
  count: number;
  /** The column that the sparkline and the moments are of. */
  column: string;
  sparkline: Point[];
  moments: Moments | undefined;
  meanCorrect: number | undefined;
  latest: Episode;
  /** This alone is of the whole series, whatever the range. */
  check: CheckSummary;
}

function rowOf(episodes: Episodes, index: number): Row {
  return { episode: index + 1, values: rowAt(episodes, index) };
}

export class EpisodeCalls {
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  async chart(request: {
    seriesIds: string[];
    columns: string[];
    viewport: Viewport;
    marks: boolean;
  }): Promise<ChartData> {
    const { seriesIds, columns, viewport, marks } = request;
    const { cache, store } = this.#workspace;
    const draw = async (id: string): Promise<ChartData['series'][number]> => {
      const episodes = await cache.load(id);
      const lines = chartLines(episodes, columns, viewport);
      return {
        id,
        lines,
        marks: marks
          ? chartMarks(
              await checkedEpisodes(this.#workspace, id),
              checkSettings(store),
              await findServedChanges(store, id),
              viewport,
            )
          : undefined,
      };
    };
    return { viewport, series: await Promise.all(seriesIds.map(draw)) };
  }

  async figures(selection: EpisodeSelection, column: string): Promise<Figures> {
    const { episodes, span } = await this.#select(selection);
    const values = episodes.columns.get(column);
    return {
      span,
      column,
      distribution: distributionOf(values),
      ...(values && isScore(column) && standingCounts(values, episodes)),
      columns: [...episodes.columns.keys()],
      ghosts: flagCount(episodes, 'ghost_confirmed'),
      faults: flagCount(episodes, 'fault'),
    };
  }

  async bounds(seriesIds: string[], axis: Axis, range: Range | undefined): Promise<Bounds> {
    const series = await Promise.all(seriesIds.map((id) => this.#workspace.cache.load(id)));
    return boundsOf(series, axis, range);
  }

  /**
   * The episode that a pointer means, and where on the axis it lies. `column` stands in for the
   * pointer's line where it is over none. A mark under the pointer already knows its `episode`.
   */
  async near(
    request: Spot & { seriesId: string; axis: Axis; column: string; episode?: number },
  ): Promise<Row & { x: number }> {
    const episodes = await this.#workspace.cache.load(request.seriesId);
    const { line = '', column, episode } = request;
    const aimedAt = episodes.columns.has(line) ? line : column;
    const index = episode ? episode - 1 : episodeNear(episodes, request.axis, request, aimedAt);
    return {
      ...(await this.row(request.seriesId, index + 1)),
      x: positionOf(episodes, request.axis)(index),
    };
  }

  /**
   * What several series hold at one place: that of the episode nearest to the pointer, of any of
   * them. A series that has no value there has no reading.
   */
  async across(
    request: Spot & { seriesIds: string[]; columns: string[]; axis: Axis },
  ): Promise<{ x: number; readings: Reading[] }> {
    const { seriesIds, columns, axis, radius, line = columns[0]! } = request;
    const lines = [];
    for (const seriesId of seriesIds) {
      const episodes = await this.#workspace.cache.load(seriesId);
      const position = positionOf(episodes, axis);
      for (const column of columns.filter((name) => episodes.columns.has(name)))
        lines.push({ seriesId, column, episodes, position });
    }
    const aimedAt = lines.filter(({ column }) => column === line);
    const [x = request.x] = (aimedAt.length > 0 ? aimedAt : lines)
      .map(({ episodes, column, position }) =>
        position(episodeNear(episodes, axis, request, column)),
      )
      .sort((a, b) => Math.abs(a - request.x) - Math.abs(b - request.x));
    const readings = lines.flatMap(({ seriesId, column, episodes, position }) => {
      // Where episodes crowd, the pointer's own spot holds the peak that the user is aiming at.
      const spot = Math.abs(x - request.x) <= radius ? request : { x, radius };
      // A series' other panels tell of the episode that is meant in the panel under the pointer.
      const meant = episodeCovering(episodes, axis, spot, line);
      const index = meant ?? episodeCovering(episodes, axis, spot, column);
      return index === undefined || valueAt(episodes, column, index) === undefined
        ? []
        : [{ seriesId, column, x: position(index), ...rowOf(episodes, index) }];
    });
    return { x, readings };
  }

  async row(seriesId: string, episode: number): Promise<Row> {
    const { cache, store } = this.#workspace;
    const note = (await findRun(store, seriesId, episode))?.servedChange;
    return { ...rowOf(await cache.load(seriesId), episode - 1), note };
  }

  async table(
    { seriesId, axis, range }: EpisodeSelection,
    filter: EpisodeFilter | undefined,
    wanted: { offset: number; size: number },
  ): Promise<{ total: number; offset: number; rows: Row[] }> {
    const episodes = await this.#workspace.cache.load(seriesId);
    const { indexes, ...page } = filteredPage(
      episodes,
      spanOf(episodes, axis, range),
      filter,
      wanted,
    );
    const rows = indexes.map((index) => rowOf(episodes, index));
    const numbers = rows.map(({ episode }) => episode);
    // Answers that cannot be read say so where they are opened, and must not hide the episodes.
    const answers = await recordedAt(this.#workspace.store, seriesId, numbers).catch(
      () => undefined,
    );
    for (const row of rows) {
      const prompt = answers?.get(row.episode)?.prompt;
      if (prompt !== undefined) row.prompt = shorten(prompt, PROMPT_SHOWN);
    }
    return { ...page, rows };
  }

  /** `means` has each of `metrics`, with its mean on the two sides. */
  async compare(
    before: EpisodeSelection,
    after: EpisodeSelection,
    metrics: string[] = [],
  ): Promise<EpisodeComparison & { means: { metric: string; before?: number; after?: number }[] }> {
    const first = (await this.#select(before)).episodes;
    const second = (await this.#select(after)).episodes;
    const means = metrics.map((metric) => ({
      metric,
      before: momentsOf(first.columns.get(metric))?.mean,
      after: momentsOf(second.columns.get(metric))?.mean,
    }));
    return { ...compareEpisodes(first, second), means };
  }

  /** Sums up each selection by the first of `columns` that it has. */
  async fleet(selections: EpisodeSelection[], columns: string[]): Promise<Map<string, FleetRow>> {
    const { store } = this.#workspace;
    const rows = new Map<string, FleetRow>();
    for (const selection of selections) {
      const { episodes } = await this.#select(selection);
      const range = { from: 1, to: episodes.length };
      const column = columns.find((name) => episodes.columns.has(name)) ?? columns[0]!;
      rows.set(selection.seriesId, {
        count: episodes.length,
        column,
        sparkline: decimate(episodes, column, { axis: 'episode', range, bins: SPARKLINE_BINS }),
        moments: momentsOf(episodes.columns.get(column)),
        meanCorrect: momentsOf(episodes.columns.get(CORRECT))?.mean,
        latest: rowAt(episodes, episodes.length - 1),
        check: summariseCheck(
          await checkedEpisodes(this.#workspace, selection.seriesId),
          checkSettings(store),
        ),
      });
    }
    return rows;
  }

  async canDerive(seriesId: string): Promise<boolean> {
    return canDerive(await this.#workspace.cache.load(seriesId));
  }

  async derive(seriesId: string, emaWeight: number, task: Task): Promise<void> {
    const stored = requireSeries(this.#workspace.store, seriesId);
    const { episodes, derived } = deriveMissing(
      await this.#workspace.cache.load(seriesId),
      emaWeight,
    );
    const series = { ...stored, computed: [...new Set([...stored.computed, ...derived])] };
    await writeSeries(this.#workspace, [{ series, episodes, replace: true }], task);
  }

  async export(selections: EpisodeSelection[], format: 'json' | 'csv', task: Task): Promise<Blob> {
    const series = await Promise.all(
      selections.map(async (selection) => {
        const { episodes, span } = await this.#select(selection);
        const { name } = requireSeries(this.#workspace.store, selection.seriesId);
        return { name, episodes, firstEpisode: span.start + 1 };
      }),
    );
    if (series.every(({ episodes }) => episodes.length === 0)) {
      throw new Error('There is no episode in this range. Zoom out first.');
    }
    return blobOf(writeEpisodes(format, series), MEDIA_TYPES[format], task);
  }

  async #select({
    seriesId,
    axis,
    range,
  }: EpisodeSelection): Promise<{ episodes: Episodes; span: Span }> {
    const whole = await this.#workspace.cache.load(seriesId);
    const span = spanOf(whole, axis, range);
    return { episodes: viewOf(whole, span), span };
  }
}
