import { keepRecent } from '../../core/keep-recent';
import { advance, initialState } from '../../core/rules/engine/advance';
import type { Advanced, Frame } from '../../core/rules/engine/replay';
import { compileRule, type Rule } from '../../core/rules/rule';
import { loadFrame, namedSeries } from './frames';
import { requireSeries } from '../series';
import type { Workspace } from '../workspace';

const MOST_EPISODES_KEPT = 60_000_000;
const MOST_REPLAYS_KEPT = 24;

const kept = new WeakMap<Workspace, Map<string, Advanced>>();

/**
 * Runs a rule over a whole stored series, from its first episode. The latest few replays are kept,
 * since zooming asks for the same one again. `prepare` may lend the frame what is already known.
 */
export async function replaySeries(
  workspace: Workspace,
  rule: Rule,
  seriesId: string,
  prepare: (frame: Frame) => Frame = (frame) => frame,
): Promise<Advanced & { frame: Frame }> {
  const compiled = compileRule(rule);
  const own = requireSeries(workspace.store, seriesId);
  const versions = [own, ...namedSeries(workspace.store, compiled, own)].map(
    ({ chunks }) => chunks.at(-1)?.id,
  );
  const frame = await loadFrame(workspace, compiled, seriesId);
  const key = JSON.stringify([rule, versions, frame.episodes.length]);

  const replays = kept.get(workspace) ?? new Map<string, Advanced>();
  kept.set(workspace, replays);
  const advanced = replays.get(key) ?? advance(compiled, initialState(), prepare(frame));
  const room = Math.min(MOST_REPLAYS_KEPT, Math.ceil(MOST_EPISODES_KEPT / own.length));
  keepRecent(replays, key, advanced, room);
  return { ...advanced, frame };
}
