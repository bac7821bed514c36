/** Finds the run, the models and the prompts of an imported dataset that an address names. */
import { alignRuns } from '../../core/recorded-runs';
import type { SeriesRecord } from '../../io/storage/records/series';
import { Memo } from '../memo';
import type { Workspace } from '../workspace';
import { layOut, type Layout } from './layout';
import { runsOfSeries, type SeriesRun } from './series-runs';

/** All count from 1. What is absent or out of range is the latest run, or the first of its kind. */
export interface RecordedChoice {
  datasetId: string;
  run?: number;
  /** The group of models, where there are more than fit side by side. */
  group?: number;
  /** The part of the prompts, where there are more than one grid takes. */
  part?: number;
}

export interface ChosenColumn {
  series: SeriesRecord;
  run: SeriesRun;
  /** The model's run before this one. */
  previous?: SeriesRun;
}

export interface Chosen extends Required<RecordedChoice> {
  /** Every model of the dataset, and for each run what each of them did in it. */
  models: SeriesRecord[];
  runs: (SeriesRun | undefined)[][];
  /** The models that took part in the run, in groups. */
  groups: ChosenColumn[][];
  columns: ChosenColumn[];
  layout: Layout;
}

const MODELS_ABREAST = 5;

const aligned = new Memo<Chosen['runs']>();
const layouts = new Memo<Layout>();

function within(count: number, wanted: number | undefined, otherwise: number): number {
  return wanted !== undefined && Number.isInteger(wanted) && wanted >= 1 && wanted <= count
    ? wanted
    : otherwise;
}

/** Resolves to undefined if the dataset is gone or holds no answers. */
export async function choose(
  workspace: Workspace,
  choice: RecordedChoice,
): Promise<Chosen | undefined> {
  const { datasetId } = choice;
  const models = workspace.store
    .all('series')
    .filter((series) => series.datasetId === datasetId && series.hasAnswers)
    .sort((a, b) => a.position - b.position);
  const own: SeriesRun[][] = [];
  for (const { id } of models) own.push(await runsOfSeries(workspace, id));
  const runs = aligned.of(workspace, own, () => alignRuns(own));
  if (runs.length === 0) return undefined;

  const run = within(runs.length, choice.run, runs.length);
  // A lone model that took another's place is compared with that one.
  const isAlone = runs[run - 1]!.filter(Boolean).length === 1;
  const replaced = isAlone ? runs[run - 2]?.find(Boolean) : undefined;
  const present = runs[run - 1]!.flatMap((taken, model): ChosenColumn[] => {
    if (!taken) return [];
    const previous = own[model]![own[model]!.indexOf(taken) - 1] ?? replaced;
    return [{ series: models[model]!, run: taken, previous }];
  });
  const groups: ChosenColumn[][] = [];
  for (let start = 0; start < present.length; start += MODELS_ABREAST)
    groups.push(present.slice(start, start + MODELS_ABREAST));
  const group = within(groups.length, choice.group, 1);
  const columns = groups[group - 1]!;
  const shown = columns.map((column) => column.run);
  const layout = layouts.of(workspace, shown, () => layOut(shown));
  const part = within(layout.parts.length, choice.part, 1);
  return { datasetId, run, group, part, models, runs, groups, columns, layout };
}
