import { readFileSync } from 'node:fs';
import { deserialize } from 'node:v8';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { unwatchedTask } from '../../../src/core/task';
import { memoryBackend } from '../../../src/io/storage/memory-backend';
import { importInto } from '../../support/episodes';
import { fillableDisk, sharedTabs, startApi, storedRecords } from '../../support/workspace';

const FOUR = ['Answers changed', 'Unsteady for a while', 'Steadily wrong', 'Not answering'];
const FIVE = ['High CI', 'High EMA', 'Raised authority level', 'Ghost', 'Fault'];
const names = ({ api }) => api.rules.list().map(({ rule }) => rule.name);
const running = ({ api }) =>
  api.rules.list().flatMap(({ rule }) => (rule.enabled === false ? [] : rule.name));
const backupOf = async ({ api }) =>
  new File([(await api.backup.write(unwatchedTask())).file], 'mine.waver');

/** A store that an earlier release wrote to, and that holds no rule. */
async function earlierDisk(format = 2) {
  const disk = fillableDisk();
  await disk.write(new Map([['meta', { format }]]));
  return disk;
}

describe('a new workspace has the four starter rules and no offer', () => {
  const expectNew = (started) =>
    expect([names(started), started.api.rules.starterOffer()]).toEqual([FOUR, null]);

  test('on a full disk, and once two tabs have each written to it', async () => {
    const backend = Object.assign(fillableDisk(), { full: true });
    const newTab = sharedTabs();
    const tabs = [
      await startApi({ backend, tabs: newTab() }),
      await startApi({ backend, tabs: newTab() }),
    ];
    await expect(importInto(tabs[0].api, 'ci_out\n5')).rejects.toThrow('no room left');
    tabs.forEach(expectNew);
    backend.full = false;
    await Promise.all(tabs.map(({ api }) => importInto(api, 'ci_out\n5')));
    [...tabs, await startApi({ backend })].forEach(expectNew);
  });

  test('and the first write of one tab does not undo that of another', async () => {
    const shared = { backend: memoryBackend(), tabs: sharedTabs()() };
    const [one, two] = [await startApi(shared), await startApi(shared)];
    await one.api.rules.remove('starter-wrong');
    await importInto(two.api, 'ci_out\n5');
    expect(names(two)).toEqual(FOUR.toSpliced(2, 1));
  });

  test('in its backup, even if nothing was ever written', async () => {
    const target = await startApi({ backend: await earlierDisk() });
    await target.api.backup.restore(await backupOf(await startApi()), unwatchedTask());
    expectNew(target);
  });

  test.each([false, true])('after Delete everything, with a full disk: %s', async (full) => {
    const backend = Object.assign(await earlierDisk(), { full });
    const newTab = sharedTabs();
    const [one, two] = [
      await startApi({ backend, tabs: newTab() }),
      await startApi({ backend, tabs: newTab() }),
    ];
    expect(names(two)).toEqual(FIVE);
    await one.api.backup.erase();
    await expect.poll(() => names(two)).toEqual(FOUR);
    backend.full = false;
    await importInto(one.api, 'ci_out\n5');
    [one, await startApi({ backend })].forEach(expectNew);
  });
});

describe('an earlier workspace', () => {
  test.each([1, 2, 3])('of format %i keeps its five under their ids', async (format) => {
    const path = `test/fixtures/formats/indexeddb-v${format}.v8.gz`;
    const stored = deserialize(gunzipSync(readFileSync(path)));
    const backend = memoryBackend();
    await backend.write(stored);
    const { api } = await startApi({ backend });
    const ids = api.rules.list().map(({ id }) => id);
    for (const id of [1, 2, 3, 4, 5].map((number) => `starter-${number}`))
      expect(ids.includes(id)).toBe(!stored.get(`record/rules/${id}`)?.deleted);
    expect(ids).not.toContain('starter-changed');
    expect(api.rules.starterOffer()).not.toBeNull();
  });

  test('comes out of a released backup with its five, even onto a new workspace', async () => {
    const started = await startApi();
    const file = new File([readFileSync('test/fixtures/formats/backup-v1.waver')], 'old.waver');
    await started.api.backup.restore(file, unwatchedTask());
    for (const tab of [started, await startApi({ backend: started.backend })]) {
      expect(names(tab).filter((name) => [...FIVE, ...FOUR].includes(name))).toEqual(FIVE);
      expect(tab.api.rules.starterOffer()).toEqual({ old: FIVE });
    }
  });

  test.each([
    ['dismiss', ['Mine', 'High CI', 'High EMA', 'Ghost'], undefined],
    ['add', ['Mine', 'High CI', 'High EMA', 'Ghost', ...FOUR], undefined],
    ['replace', ['Mine', ...FOUR], true],
  ])('is asked once, and may answer %s', async (answer, expected, stopped) => {
    const backend = await earlierDisk();
    const started = await startApi({ backend });
    const { api, workspace } = started;
    await api.rules.remove('starter-3');
    await api.rules.remove('starter-5');
    await api.rules.save({ id: 'mine', rule: { name: 'Mine', when: 'ci < 0.1%' } });
    const [id] = (await importInto(api, 'ci_out\n500')).seriesIds;
    await api.watch.set(id, true);
    await importInto(api, 'ci_out\n60000', { target: { kind: 'series', id } });
    expect(api.rules.starterOffer()).toEqual({ old: ['High CI', 'High EMA', 'Ghost'] });

    await api.rules.answerOffer(answer);
    await api.rules.answerOffer('replace');
    expect(running(started).sort()).toEqual(expected.sort());
    expect(names(started)).toContain('High CI');
    const [firing] = await storedRecords(workspace.store, 'firings');
    expect([firing.ruleId, firing.stopped]).toEqual(['starter-1', stopped]);
    const restored = await startApi();
    await restored.api.backup.restore(await backupOf(started), unwatchedTask());
    for (const tab of [restored, await startApi({ backend })])
      expect([names(tab), tab.api.rules.starterOffer()]).toEqual([names(started), null]);
  });
});

test('a pack is added once, beside a namesake and not beside a twin', async () => {
  const started = await startApi();
  const { rules } = started.api;
  await rules.save({ id: 'a', rule: { name: 'Ghost', when: 'ghost_streak > 9' } });
  await rules.save({ id: 'b', rule: { name: 'Broken', when: '(FAULT)' } });
  expect(rules.countMissing('ci1t')).toBe(4);
  await Promise.all([rules.addPack('ci1t'), rules.addPack('ci1t')]);
  const all = [...FOUR, 'Ghost', 'Broken', ...FIVE.slice(0, 3), 'Ghost (2)'];
  expect([names(started), rules.countMissing('ci1t')]).toEqual([all, 0]);

  const edited = { name: 'Mine', when: 'ci > 60%' };
  await rules.save({ id: 'starter-1', rule: { ...edited, enabled: false } });
  await rules.addPack('ci1t');
  expect(rules.list()).toHaveLength(all.length);
  expect(rules.list().find(({ id }) => id === 'starter-1').rule).toEqual(edited);
});

test('on an import without their metrics, the starters that apply fire and the rest have no data', async () => {
  const { api, workspace } = await startApi();
  const csv = (row, count) => `ci_out,ci_ema_out,fault\n${Array(count).fill(row).join('\n')}`;
  const [id] = (await importInto(api, csv('500,500,false', 1))).seriesIds;
  await api.watch.set(id, true);
  await importInto(api, csv('50000,50000,true', 6), { target: { kind: 'series', id } });
  const states = Object.values(await api.rules.statuses()).map(({ state }) => state);
  expect(states).toEqual(['no-data', 'firing', 'no-data', 'critical']);
  const phases = await storedRecords(workspace.store, 'spells');
  expect(phases.filter(({ kind }) => kind === 'blind')).toEqual([]);
});
