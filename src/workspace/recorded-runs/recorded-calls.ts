import { sizeProblem } from '../../core/probes/suite';
import { MOST_POOLED, suiteOfRows } from '../../core/recorded-runs';
import { freeName } from '../../core/text';
import { Memo } from '../memo';
import type { RunAddress, RunOutcome } from '../probes';
import { hasSeveralPrompts, recordedRun } from '../series';
import {
  pageOfGrid,
  SuiteCalls,
  type GridRequest,
  type SuiteGrid,
  type WholeGrid,
} from '../suites';
import type { Workspace } from '../workspace';
import { choose, type RecordedChoice } from './choice';
import { countMatches, readPrompts, readRecordedGrid } from './grid';
import { outlineOf, type RecordedOutline } from './outline';
import { episodesBeside } from './series-runs';
import { unusualIn } from './unusual';

/** An imported dataset as a suite that can only be read. A call gives null once it is deleted. */
export class RecordedCalls {
  readonly #workspace: Workspace;
  /** The latest grid and search are kept, so that turning a page reads and scores nothing again. */
  readonly #grid = new Memo<Promise<WholeGrid>>();
  readonly #matches = new Memo<Promise<number[]>>();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** Whether any one of these series holds answers to different prompts. */
  async hasSeveralPrompts(seriesIds: string[]): Promise<boolean> {
    const { store } = this.#workspace;
    for (const id of seriesIds) {
      const series = store.get('series', id);
      if (series?.hasAnswers && (await hasSeveralPrompts(store, series))) return true;
    }
    return false;
  }

  async outline(choice: RecordedChoice): Promise<RecordedOutline | null> {
    const chosen = await choose(this.#workspace, choice);
    return chosen ? outlineOf(chosen) : null;
  }

  async grid(choice: RecordedChoice, request: GridRequest): Promise<SuiteGrid | null> {
    const chosen = await choose(this.#workspace, choice);
    if (!chosen) return null;
    const whole = await this.#grid.awaited(this, [chosen.layout, chosen.part], () =>
      readRecordedGrid(this.#workspace.store, chosen),
    );
    return pageOfGrid(whole, request, await unusualIn(this.#workspace.store, chosen));
  }

  /** Searches a run that is too large for one grid, and counts what it finds in each part. */
  async matches(choice: RecordedChoice, search: string): Promise<number[]> {
    const chosen = await choose(this.#workspace, choice);
    if (!chosen) return [];
    return this.#matches.awaited(this, [chosen.layout, search], () =>
      countMatches(this.#workspace.store, chosen, search),
    );
  }

  /** Opens a cell: the answers of an episode, with those of the rows that are pooled with it. */
  async open(address: RunAddress): Promise<RunOutcome | null> {
    const { store } = this.#workspace;
    if ('id' in address || !store.get('series', address.seriesId)) return null;
    const episodes = await episodesBeside(this.#workspace, address.seriesId, address.episode);
    const run = await recordedRun(store, address.seriesId, ...episodes.slice(-MOST_POOLED));
    return run ? { run, recorded: address } : null;
  }

  /** Saves the prompts of a run as a new suite, and returns its id. */
  async makeSuite(choice: RecordedChoice): Promise<string> {
    const { store } = this.#workspace;
    const chosen = await choose(this.#workspace, choice);
    const dataset = store.get('datasets', choice.datasetId);
    if (!chosen || !dataset) throw new Error('These answers have been deleted.');
    const problem = sizeProblem(chosen.layout.lines.map(() => ({ prompt: '' })));
    if (problem) throw new Error(problem);
    const taken = store.all('suites').map(({ name }) => name);
    const suite = suiteOfRows(await readPrompts(store, chosen));
    return new SuiteCalls(this.#workspace).save({ ...suite, name: freeName(dataset.name, taken) });
  }
}
