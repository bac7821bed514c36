/** The columns of a suite: what each asks, of whom, and what it is called. */
import { freeName, shorten } from '../text';
import type { Endpoint } from './endpoint';
import { datasetIdOf, digest, endpointLabel, settingsThatDiffer } from './identity';
import type { Probe } from './run';
import { requestsOf, type Requests } from './settings';
import {
  settingsOfColumn,
  settingsOfPrompt,
  suiteSeriesId,
  type ColumnCopy,
  type Suite,
  type SuiteColumn,
} from './suite';

const SYSTEM_IN_LABEL = 32;

/** A column with its stored endpoint. Without `column` it is that endpoint as it stands. */
export interface ColumnSource {
  endpoint: Endpoint;
  column?: SuiteColumn;
}

/** A column as it is run. */
export interface ColumnPlan extends Pick<Probe, 'variant' | 'twin'> {
  id: string;
  /** No other column of the suite has this label. */
  label: string;
  /** The endpoint, with the column's model. */
  endpoint: Endpoint;
  /** The suite's settings, with the column's own in their place. */
  settings: Suite['settings'];
}

type Planning = Pick<Suite, 'settings' | 'copies'>;
type Asking = Pick<Suite, 'prompts' | 'settings'>;

/** Returns the column that asks an endpoint as it stands. */
export function plainColumn(endpointId: string): SuiteColumn {
  return { id: endpointId, endpointId };
}

function variantInWords(shared: Suite['settings'], own: Suite['settings']): string {
  const system = own.system ? `“${shorten(own.system, SYSTEM_IN_LABEL)}”` : 'no system prompt';
  return [
    ...settingsThatDiffer(own, shared),
    ...(own.system === shared.system ? [] : [system]),
  ].join(', ');
}

/** Tells whether a label is one that Waver would make for this model and these settings, on any server. */
export function isMadeLabel(
  label: string,
  model: string,
  shared: Suite['settings'],
  own: Suite['settings'],
): boolean {
  const bare = label.replace(/((,| ·) copy \d+)?( \(\d+\))?$/, '');
  const [head = '', ...rest] = bare.split(' · ');
  if (bare === model) return true;
  return head.startsWith(`${model} on `) && rest.join(' · ') === variantInWords(shared, own);
}

function askedBy(
  suite: Planning,
  { endpoint, column }: ColumnSource,
): Pick<ColumnPlan, 'endpoint' | 'settings'> {
  return {
    endpoint: { ...endpoint, model: column?.model?.trim() || endpoint.model },
    settings: settingsOfColumn(suite.settings, column),
  };
}

/** A column keeps the number that it had. Any other takes the lowest that is free. */
function numberCopies(suite: Planning, sources: readonly ColumnSource[]): ColumnCopy[] {
  const taken = new Set<string>();
  const take = (asks: string, number: number): boolean =>
    !taken.has(`${asks} ${number}`) && Boolean(taken.add(`${asks} ${number}`));
  const kept = sources.map((source) => {
    const { endpoint, settings } = askedBy(suite, source);
    const asks = digest([
      datasetIdOf(endpoint),
      endpoint.extraBody,
      { ...settings, fields: undefined },
    ]);
    const id = source.column?.id;
    const had = suite.copies?.find((each) => each.columnId === id && each.asks === asks)?.number;
    return { columnId: id ?? endpoint.id, asks, had: had && take(asks, had) ? had : undefined };
  });
  return kept.map(({ columnId, asks, had }) => {
    let number = had ?? 1;
    while (!had && !take(asks, number)) number++;
    return { columnId, asks, number };
  });
}

/** Works out each column's model, settings and label. */
export function planColumns(suite: Planning, sources: readonly ColumnSource[]): ColumnPlan[] {
  const labels: string[] = [];
  return numberCopies(suite, sources).map(({ columnId: id, number }, index) => {
    const source = sources[index]!;
    const { endpoint, settings } = askedBy(suite, source);
    const twin = number > 1 ? number : undefined;
    const words = [variantInWords(suite.settings, settings), twin && `copy ${twin}`];
    const differences = words.filter(Boolean).join(', ');
    const name = source.column?.name?.trim();
    const imported = source.column?.importedLabel ?? '';
    const made = isMadeLabel(imported, endpoint.model, suite.settings, settings)
      ? imported
      : [endpointLabel(endpoint), differences].filter(Boolean).join(' · ');
    const wanted = name || made;
    const label = freeName(wanted, labels);
    labels.push(label);
    const variant = `${name || differences}${label.slice(wanted.length)}`.trim() || undefined;
    return { id, label, endpoint, settings, variant, twin };
  });
}

function sourcesOf(
  columns: readonly SuiteColumn[],
  endpoints: readonly Endpoint[],
): ColumnSource[] {
  return columns.map((column) => {
    const { endpointId: id } = column;
    const gone = { id, name: 'a deleted endpoint', model: 'A model', baseUrl: '', extraBody: {} };
    const endpoint = endpoints.find((each) => each.id === id) ?? { ...gone, preset: 'custom' };
    return { column, endpoint };
  });
}

/** Returns which copy each column is now. An edit of the suite takes this along as its `copies`. */
export function copiesOf(
  suite: Planning & Pick<Suite, 'columns'>,
  endpoints: readonly Endpoint[],
): Suite['copies'] {
  return suite.columns && numberCopies(suite, sourcesOf(suite.columns, endpoints));
}

/** Gives each column a distinct label. A column whose endpoint is not listed says so. */
export function columnLabels(
  suite: Planning,
  columns: readonly SuiteColumn[],
  endpoints: readonly Endpoint[],
): string[] {
  return planColumns(suite, sourcesOf(columns, endpoints)).map(({ label }) => label);
}

/** Returns what a column asks, in the order of the prompts. */
export function probesOfColumn(
  { prompts }: Pick<Suite, 'prompts'>,
  { endpoint, settings, variant, twin }: ColumnPlan,
): Probe[] {
  return prompts.map((prompt) => ({
    endpoint,
    settings: settingsOfPrompt(settings, prompt),
    ...(variant && { variant }),
    ...(twin && { twin }),
  }));
}

/** Returns the id and the name of the series that holds a column's means. */
export function seriesOfColumn(
  suite: Suite,
  { endpoint, settings, variant, twin }: ColumnPlan,
): { id: string; name: string } {
  return {
    id: suiteSeriesId({ ...suite, settings }, endpoint, twin),
    name: [`Suite: ${suite.name}`, variant].filter(Boolean).join(' · '),
  };
}

/** Counts the most requests that one run of these columns sends, retries apart. */
export function requestsOfColumns(
  { prompts, settings }: Asking,
  columns: readonly (Pick<SuiteColumn, 'settings'> | undefined)[],
): Requests {
  const total = { model: 0, scorer: 0 };
  for (const column of columns) {
    const own = settingsOfColumn(settings, column);
    for (const { rewordings } of prompts) {
      const { model, scorer } = requestsOf({ ...own, rewordings });
      total.model += model;
      total.scorer += scorer;
    }
  }
  return total;
}
