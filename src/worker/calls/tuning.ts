import type { Incident, Period } from '../../core/rules/tuning/incident';
import { incidentRows, readPeriods } from '../../core/rules/tuning/read-incidents';
import { addIncidents, incidentsOf, removeIncidents, type Addition } from '../incidents';
import type { Workspace } from '../workspace';

const LARGEST_FILE = 2_000_000;

export class TuningCalls {
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  incidents(seriesId: string): Incident[] {
    return incidentsOf(this.#workspace.store, seriesId);
  }

  /** The ends may come in either order, and between whole numbers, as a drag gives them. */
  addIncident(seriesId: string, { axis, ...range }: Period): Promise<Addition> {
    const [from, to] = [Math.min(range.from, range.to), Math.max(range.from, range.to)];
    return addIncidents(this.#workspace, seriesId, [
      { axis, from: Math.round(from), to: Math.round(to) },
    ]);
  }

  async addTypedIncident(seriesId: string, start: string, end: string): Promise<Addition> {
    return addIncidents(this.#workspace, seriesId, readPeriods([{ start, end }]));
  }

  async importIncidents(seriesId: string, file: Blob): Promise<Addition> {
    if (file.size > LARGEST_FILE) {
      throw new Error('This is over 2 MB, too large for a list of incidents. Choose another file.');
    }
    const rows = incidentRows(await file.text());
    const periods = readPeriods(rows).map((period, at) => ({ ...period, place: rows[at]?.place }));
    return addIncidents(this.#workspace, seriesId, periods);
  }

  removeIncidents(seriesId: string, ids: string[]): Promise<void> {
    return removeIncidents(this.#workspace.store, seriesId, ids);
  }
}
