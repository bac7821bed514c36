import { endpointMethod } from '../../core/agreement/methods';
import { endpointLabel } from '../../core/probes/identity';
import type { ProbeSettings } from '../../core/probes/settings';
import type { Checked } from '../../core/probes/endpoint';
import { settingsOfColumn, type Suite, type SuiteColumn } from '../../core/probes/suite';
import { IS_RECORDING, isSampleEndpoint } from '../../core/sample/endpoints';
import type { ConnectedColumn } from '../../workspace/suites';
import type { Connections } from '../../workspace/probes';
import type { KnownEndpoint } from './secrets';

/** Gathers what the worker needs to call an endpoint and its scorer, or says why it cannot. */
export function connect(
  endpoints: readonly KnownEndpoint[],
  endpointId: string,
  scoring?: Pick<ProbeSettings, 'method' | 'scorer'>,
): Checked<Connections> {
  if (isSampleEndpoint(endpointId)) return { ok: false, error: IS_RECORDING };
  const known = endpoints.find(({ endpoint }) => endpoint.id === endpointId);
  if (!known) return { ok: false, error: 'The endpoint has been deleted. Choose another.' };
  const { endpoint, secrets, locked } = known;
  if (locked) {
    return {
      ok: false,
      error: `The key for ${endpointLabel(endpoint)} is not in this page. Enter it again under Settings.`,
    };
  }
  const connection = { endpoint, secrets, pageOrigin: location.origin };
  if (!scoring?.scorer || !endpointMethod(scoring.method)) return { ok: true, value: connection };
  const scorer = connect(endpoints, scoring.scorer.endpointId);
  if (!scorer.ok) return { ok: false, error: `The answers cannot be compared. ${scorer.error}` };
  // The model is part of the settings, so that a series is always scored by the same one.
  const asked = { ...scorer.value.endpoint, model: scoring.scorer.model };
  return { ok: true, value: { ...connection, scorer: { ...scorer.value, endpoint: asked } } };
}

/** Gathers what the worker needs to ask one column of a suite, or says why it cannot. */
export function connectColumn(
  endpoints: readonly KnownEndpoint[],
  suite: Pick<Suite, 'settings'>,
  column: SuiteColumn,
): Checked<ConnectedColumn> {
  const checked = connect(endpoints, column.endpointId, settingsOfColumn(suite.settings, column));
  return checked.ok ? { ok: true, value: { ...checked.value, column } } : checked;
}
