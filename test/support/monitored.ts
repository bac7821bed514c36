import { onTestFinished } from 'vitest';
import { Scheduler } from '../../src/workspace/monitors/scheduler';
import { startModelServer } from './model-server';
import { startApi, storedRecords } from './workspace';

export const PACE = { everyMs: 60_000, dailyCap: 10_000 };

/** A workspace with one endpoint on a scripted server, and a clock that the test moves. */
export async function startMonitored(reply, options = {}) {
  const server = await startModelServer({ reply });
  onTestFinished(server.close);
  const clock = { time: Date.UTC(2026, 0, 1, 1) };
  const opened = await startApi({ ...options, now: () => clock.time });
  const { api, workspace } = opened;
  const scheduler = new Scheduler(workspace);
  const fields = { name: 'Local', preset: 'custom', baseUrl: server.baseUrl, extraBody: {} };
  const saveEndpoint = (changes, secrets) =>
    api.endpoints.save({
      endpoint: { ...fields, model: 'm', ...changes },
      secrets,
      remember: false,
    });
  const endpoint = { ...fields, model: 'm', id: await saveEndpoint({}) };
  /** Lets the monitors take `count` turns, `everyMs` apart. */
  async function turns(count, everyMs = PACE.everyMs) {
    for (let turn = 0; turn < count; turn++) {
      // The first tick asks for the lock, and the next may only lift a hold.
      for (let tick = 0; tick < 3; tick++) await scheduler.tick();
      clock.time += everyMs;
    }
  }
  const stored = (collection) => storedRecords(workspace.store, collection);
  return { ...opened, server, clock, scheduler, endpoint, saveEndpoint, turns, stored };
}
