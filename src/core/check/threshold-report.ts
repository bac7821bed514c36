import type { Episodes } from '../episodes/columns';
import { listAlerts, summariseCheck, type CheckSettings } from './threshold-check';

/** Writes the whole report as JSON, in pieces, since its alerts may be too many for one string. */
export function* writeCheckReport(
  episodes: Episodes,
  settings: CheckSettings,
  promptAt?: (episode: number) => string | undefined,
): Generator<string> {
  yield `${JSON.stringify(summariseCheck(episodes, settings)).slice(0, -1)},"alerts":[`;
  let separator = '';
  for (const alert of listAlerts(episodes, settings)) {
    yield (
      separator + JSON.stringify(promptAt ? { ...alert, prompt: promptAt(alert.episode) } : alert)
    );
    separator = ',';
  }
  yield ']}';
}
