import { withRule, type FieldRule, type FieldRules } from '../../core/agreement/field-rules';
import { seriesIdOf } from '../../core/probes/identity';
import type { Probe } from '../../core/probes/run';
import { settingsOfPrompt, type SuitePrompt } from '../../core/probes/suite';
import type { Workspace } from '../workspace';

/** Keeps a rule that was chosen on one run's result for whatever makes that series' next runs. */
export class FieldRuleCalls {
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** Returns what now has the rule, such as "its monitor". An undefined rule is taken out. */
  keep(probe: Probe, name: string, rule: FieldRule | undefined): Promise<string[]> {
    const { store } = this.#workspace;
    const seriesId = seriesIdOf(probe);
    const changed = <Holder extends { fields?: FieldRules }>(holder: Holder): Holder => ({
      ...holder,
      fields: withRule(holder.fields, name, rule),
    });
    const has = ({ fields = {} }: { fields?: FieldRules }): boolean => Object.hasOwn(fields, name);
    return store.transact((draft) => {
      const places: string[] = [];
      for (const monitor of store.all('monitors')) {
        if (!('settings' in monitor.subject) || !monitor.seriesIds.includes(seriesId)) continue;
        draft.put('monitors', {
          ...monitor,
          subject: { settings: changed(monitor.subject.settings) },
        });
        places.push('its monitor');
      }
      for (const suite of store.all('suites')) {
        const isAsked = (prompt: SuitePrompt): boolean =>
          prompt.prompt === probe.settings.prompt &&
          seriesIdOf({ ...probe, settings: settingsOfPrompt(suite.settings, prompt) }) === seriesId;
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
      }
      return places;
    });
  }
}
