/** What the screen shows around the grid of imported answers. */
import type { Chosen, RecordedChoice } from './choice';
import type { Part } from './layout';
import { recordedSideId, type SeriesRun } from './series-runs';

/** This many runs on either side of the chosen one are offered, with the first and the last. */
const RUNS_NEARBY = 50;

export interface RunOption {
  number: number;
  time?: number;
  /** The most prompts that any one model was asked. */
  prompts: number;
}

export interface RecordedOutline {
  choice: Required<RecordedChoice>;
  runCount: number;
  /** The latest first. */
  runs: RunOption[];
  /** Whether the rows named this run. Otherwise Waver worked out where it begins and ends. */
  isNamed: boolean;
  prompts: number;
  parts: Part[];
  /** The names of the models in each group. */
  groups: string[][];
  columns: {
    label: string;
    side: string;
    previous?: string;
    prompts: number;
    /** The number of prompts in its suite, where the rows say so. */
    planned?: number;
  }[];
  /** Every model of the dataset, whether or not this grid shows it. */
  models: { label: string; seriesId: string }[];
  /** The models of the dataset that have no answers in this run. */
  absent: string[];
}

function optionOf(models: readonly (SeriesRun | undefined)[], number: number): RunOption {
  const runs = models.filter((run) => run !== undefined);
  const times = runs.flatMap(({ time }) => time ?? []);
  return {
    number,
    time: times.length > 0 ? Math.min(...times) : undefined,
    prompts: Math.max(...runs.map(({ prompts }) => prompts)),
  };
}

export function outlineOf(chosen: Chosen): RecordedOutline {
  const { datasetId, run, group, part, runs, models, columns, layout } = chosen;
  const nearby = Array.from({ length: RUNS_NEARBY * 2 + 1 }, (_, at) => run + RUNS_NEARBY - at);
  const offered = new Set([runs.length, ...nearby.filter((number) => runs[number - 1]), 1]);
  return {
    choice: { datasetId, run, group, part },
    runCount: runs.length,
    runs: [...offered].map((number) => optionOf(runs[number - 1]!, number)),
    isNamed: columns[0]!.run.name !== undefined,
    prompts: layout.lines.length,
    parts: layout.parts,
    groups: chosen.groups.map((members) => members.map(({ series }) => series.name)),
    columns: columns.map(({ series, run: taken, previous }) => ({
      label: series.name,
      side: recordedSideId(taken),
      previous: previous && recordedSideId(previous),
      prompts: taken.prompts,
      planned: taken.planned,
    })),
    models: models.map(({ name, id }) => ({ label: name, seriesId: id })),
    absent: models.filter((_, model) => !runs[run - 1]![model]).map(({ name }) => name),
  };
}
