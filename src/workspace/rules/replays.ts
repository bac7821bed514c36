import { advance, initialState } from '../../core/rules/engine/advance';
import type { Frame, Replay } from '../../core/rules/engine/replay';
import { compileRule, type Rule } from '../../core/rules/rule';
import { loadFrame, namedSeries } from './frames';
import { requireSeries } from '../series';
import type { Workspace } from '../workspace';

const MOST_EPISODES_KEPT = 60_000_000;
const MOST_REPLAYS_KEPT = 24;

const kept = new WeakMap<Workspace, Map<string, Replay>>();

/** A rule over a whole series. The latest few are kept, since zooming asks for them again. */
export async function replaySeries(
  workspace: Workspace,
  rule: Rule,
  seriesId: string,
): Promise<{ frame: Frame; replay: Replay }> {
  const compiled = compileRule(rule);
  const own = requireSeries(workspace.store, seriesId);
  const versions = [own, ...namedSeries(workspace.store, compiled, own)].map(
    ({ chunks }) => chunks.at(-1)?.id,
  );
  const frame = await loadFrame(workspace, compiled, seriesId);
  const key = JSON.stringify([rule, versions, frame.episodes.length]);

  const replays = kept.get(workspace) ?? new Map<string, Replay>();
  kept.set(workspace, replays);
  const replay = replays.get(key) ?? advance(compiled, initialState(), frame).replay;
  replays.delete(key);
  replays.set(key, replay);
  const room = Math.min(MOST_REPLAYS_KEPT, Math.ceil(MOST_EPISODES_KEPT / own.length));
  for (const oldest of [...replays.keys()].slice(0, -room)) replays.delete(oldest);
  return { frame, replay };
}
