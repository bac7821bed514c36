import { withRule, type FieldRule, type FieldRules } from '../../core/agreement/field-rules';
import { seriesIdOf } from '../../core/probes/identity';
import { usableAnswers, type Probe } from '../../core/probes/run';
import { settingsOfColumn, settingsOfPrompt, type SuitePrompt } from '../../core/probes/suite';
import { unwatchedTask } from '../../core/task';
import { scoreAnswers } from '../../io/models/scoring/score-answers';
import { readRun } from './history';
import { replaceRun } from './runs';
import type { Workspace } from '../workspace';

const GRIDS_SEARCHED = 50;

/** Keeps a rule that was chosen on one run's result for whatever makes that series' next runs. */
export class FieldRuleCalls {
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** Returns what now has the rule, such as "its monitor". An undefined rule is taken out. */
  async keep(
    probe: Probe & { id?: string },
    name: string,
    rule: FieldRule | undefined,
  ): Promise<string[]> {
    const { store } = this.#workspace;
    const seriesId = seriesIdOf(probe);
    const changed = <Holder extends { fields?: FieldRules }>(holder: Holder): Holder => ({
      ...holder,
      fields: withRule(holder.fields, name, rule),
    });
    const has = ({ fields = {} }: { fields?: FieldRules }): boolean => Object.hasOwn(fields, name);
    const places: string[] = [];
    const cells: string[] = [];
    await store.transact(async (draft) => {
      for (const monitor of store.all('monitors')) {
        if (!('settings' in monitor.subject) || !monitor.seriesIds.includes(seriesId)) continue;
        draft.put('monitors', {
          ...monitor,
          subject: { settings: changed(monitor.subject.settings) },
        });
        places.push('its monitor');
      }
      for (const suite of store.all('suites')) {
        const shared = [undefined, ...(suite.columns ?? [])].map((column) =>
          settingsOfColumn(suite.settings, column),
        );
        const isAsked = (prompt: SuitePrompt): boolean =>
          prompt.prompt === probe.settings.prompt &&
          shared.some(
            (settings) =>
              seriesIdOf({ ...probe, settings: settingsOfPrompt(settings, prompt) }) === seriesId,
          );
        const asked = suite.prompts.find(isAsked);
        if (!asked) continue;
        // A suite's prompts usually share one schema, so a rule is the suite's unless the prompt has
        // its own. A rule that is taken out must leave both, or the suite's would apply again.
        const inSuite = rule === undefined ? has(suite.settings) : !asked.fields;
        const inPrompt = rule === undefined ? has(asked) : !inSuite;
        if (!inSuite && !inPrompt) continue;
        draft.put('suites', {
          ...suite,
          settings: inSuite ? changed(suite.settings) : suite.settings,
          prompts: suite.prompts.map((one) => (inPrompt && one === asked ? changed(one) : one)),
        });
        places.push(`${inSuite ? '' : 'this prompt of '}the suite “${suite.name}”`);
        cells.push(...(await this.#cellsBeside(probe.id, suite.id, inSuite)));
      }
    });
    // Cells that were scored by other rules would show a difference between models where there is none.
    for (const id of cells) await this.#scoreAgain(id, name, rule);
    return places;
  }

  /** Returns the other runs of the grid that holds a run: all of them, or those of its prompt. */
  async #cellsBeside(
    id: string | undefined,
    suiteId: string,
    isWholeGrid: boolean,
  ): Promise<string[]> {
    const lookup = { under: [suiteId], backwards: true, limit: GRIDS_SEARCHED };
    for (const { models } of await this.#workspace.store.history.find(
      'suiteRuns',
      'suite',
      lookup,
    )) {
      const row = Math.max(...models.map(({ runIds }) => runIds.indexOf(id ?? '')));
      if (row < 0) continue;
      return models
        .flatMap(({ runIds }) => (isWholeGrid ? runIds : (runIds[row] ?? [])))
        .filter((other) => other !== id);
    }
    return [];
  }

  async #scoreAgain(id: string, name: string, rule: FieldRule | undefined): Promise<void> {
    const { store, entailer } = this.#workspace;
    if (!(await store.history.get('runs', id))) return;
    const run = await readRun(store, id);
    const { method } = run.pairs;
    const [answers, { prompt }] = [usableAnswers(run.samples), run.settings];
    const key = `"${name.split('.').at(-1)}"`;
    if (
      (method !== 'answer' && method !== 'meaning') ||
      !answers.some((answer) => answer.includes(key))
    )
      return;
    const fields = withRule(run.settings.fields, name, rule);
    const pairs = await scoreAnswers(
      { method, answers, prompt, fields },
      undefined,
      unwatchedTask(),
      { entailer },
    );
    if (pairs.problem && !run.pairs.problem) return;
    await store.transact(async (draft) => {
      const stored = await store.history.get('runs', id);
      if (stored)
        await replaceRun(
          store,
          draft,
          { ...run, pairs, settings: { ...run.settings, fields } },
          stored,
        );
    });
  }
}
