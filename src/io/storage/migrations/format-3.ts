/** Format 3 reads history on demand, so it stores the facts that were worked out from all of it. */
import { followServed, type Served } from '../../../core/probes/served-changes';
import type { Backend } from '../backend';
import { recordKey } from '../layout';
import type { Records } from '../records';
import type { OnMigration } from './migrate';
import { qualifyVerdicts } from './qualify-verdicts';
import { recordsOf } from './records-of';

/** The share of the step's time that goes into the served models. */
const SERVED_SHARE = 0.2;

/** Notes on each run whether the served model changed with it, and on each series the latest one. */
async function noteServedModels(backend: Backend, report: OnMigration): Promise<void> {
  const bySeries = new Map<string, (Served & { id: string; episode: number })[]>();
  for await (const run of recordsOf(backend, 'runs')) {
    const { id, seriesId, episode, servedModel, fingerprint } = run;
    if (!bySeries.has(seriesId)) bySeries.set(seriesId, []);
    bySeries.get(seriesId)!.push({ id, episode, servedModel, fingerprint });
  }
  let done = 0;
  for await (const series of recordsOf(backend, 'series')) {
    const runs = bySeries.get(series.id);
    if (!runs || series.served) continue;
    const changes = new Map<string, string>();
    let served: Served = {};
    for (const run of runs.sort((a, b) => a.episode - b.episode)) {
      const next = followServed(served, run);
      if (next.change) changes.set(recordKey('runs', run.id), next.change);
      served = next.served;
    }
    const stored = await backend.read([...changes.keys()]);
    const writes = [...changes].map(([key, servedChange], index): [string, unknown] => [
      key,
      { ...(stored[index] as Records['runs']), servedChange },
    ]);
    await backend.write(new Map(writes).set(recordKey('series', series.id), { ...series, served }));
    report(++done / bySeries.size);
  }
}

async function permitRunningMonitors(backend: Backend): Promise<void> {
  const permits = new Map<string, unknown>();
  for await (const { id, schedule } of recordsOf(backend, 'monitors'))
    permits.set(recordKey('permits', id), schedule.hold === 'paused' ? undefined : { id });
  await backend.write(permits);
}

/**
 * A delivery counts as sent only if its reply was read, so such a receiver is readable. The latest
 * delivery decides, since earlier ones may have gone to another URL.
 */
async function noteReadableChannels(backend: Backend): Promise<void> {
  const latest = new Map<string | undefined, { state: string; triedAt: number }>();
  for await (const { deliveries } of recordsOf(backend, 'notices')) {
    for (const { channelId, state, triedAt = 0 } of deliveries) {
      const isTelling = state === 'sent' || state === 'unconfirmed';
      if (isTelling && triedAt >= (latest.get(channelId)?.triedAt ?? 0))
        latest.set(channelId, { state, triedAt });
    }
  }
  const writes = new Map<string, unknown>();
  for await (const channel of recordsOf(backend, 'channels')) {
    if (channel.url && latest.get(channel.id)?.state === 'sent')
      writes.set(recordKey('channels', channel.id), { ...channel, readable: true });
  }
  await backend.write(writes);
}

export async function toFormat3(backend: Backend, report: OnMigration): Promise<void> {
  await noteServedModels(backend, (fraction) => report(fraction * SERVED_SHARE));
  await qualifyVerdicts(backend, (fraction) =>
    report(SERVED_SHARE + fraction * (1 - SERVED_SHARE)),
  );
  await permitRunningMonitors(backend);
  await noteReadableChannels(backend);
}
