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

/** Works out each column's model, settings and label. */
export function planColumns(
  suite: Pick<Suite, 'settings'>,
  sources: readonly ColumnSource[],
): ColumnPlan[] {
  const labels: string[] = [];
  const alike = new Map<string, number>();
  return sources.map(({ endpoint: stored, column = plainColumn(stored.id) }) => {
    const endpoint = { ...stored, model: column.model?.trim() || stored.model };
    const settings = settingsOfColumn(suite.settings, column);
    const key = digest([
      datasetIdOf(endpoint),
      endpoint.extraBody,
      { ...settings, fields: undefined },
    ]);
    const count = (alike.get(key) ?? 0) + 1;
    alike.set(key, count);
    const twin = count > 1 ? count : undefined;
    const words = [variantInWords(suite.settings, settings), twin && `copy ${twin}`];
    const differences = words.filter(Boolean).join(', ');
    const name = column.name?.trim();
    const wanted = name || [endpointLabel(endpoint), differences].filter(Boolean).join(' · ');
    const label = freeName(wanted, labels);
    labels.push(label);
    const variant = `${name || differences}${label.slice(wanted.length)}`.trim() || undefined;
    return { id: column.id, label, endpoint, settings, variant, twin };
  });
}

/** Gives each column a distinct label. A column whose endpoint is not listed says so. */
export function columnLabels(
  suite: Pick<Suite, 'settings'>,
  columns: readonly SuiteColumn[],
  endpoints: readonly Endpoint[],
): string[] {
  const sources = columns.map((column): ColumnSource => {
    const { endpointId: id } = column;
    const gone = { id, name: 'a deleted endpoint', model: 'A model', baseUrl: '', extraBody: {} };
    const endpoint = endpoints.find((each) => each.id === id) ?? { ...gone, preset: 'custom' };
    return { column, endpoint };
  });
  return planColumns(suite, sources).map(({ label }) => label);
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
