import { rowAt } from '../../src/core/episodes/columns';
import { unwatchedTask } from '../../src/core/task';

export const rowsOf = (episodes) =>
  Array.from({ length: episodes.length }, (_, index) => rowAt(episodes, index));

/** Previews and accepts `text` through the worker's calls. */
export async function importInto(
  api,
  text,
  { target = { kind: 'new', name: 'Data' }, choices = {}, task = unwatchedTask() } = {},
) {
  const outcome = await api.imports.preview([{ blob: new Blob([text]) }], choices, unwatchedTask());
  if (!outcome.ok) throw new Error(outcome.refusal.message);
  return api.imports.accept(outcome.preview.id, target, task);
}

export const THREE_ALERTS = JSON.stringify([
  { ci_out: 1200, ci_ema_out: 1200, al_out: 0, fault: false },
  { ci_out: 34275, ci_ema_out: 11123, al_out: 1, fault: false },
  { ci_out: 60000, ci_ema_out: 25786, al_out: 2, fault: false },
  { ci_out: 900, ci_ema_out: 18320, al_out: 1, fault: true, fault_code: 2 },
]);
