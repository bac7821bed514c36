import fc from 'fast-check';
import { expect, test } from 'vitest';
import { unwatchedTask } from '../../../src/core/task';
import { learntBlobId } from '../../../src/io/storage/records/changes';
import { startImporting } from '../../support/appending';
import { readRecorded } from '../../support/recorded';
import { answered, asLog, CHANGED } from '../../support/recorded-log';
import { sharedTabs, storedRecords } from '../../support/workspace';

const append = fc.record({
  kind: fc.constant('append'),
  answer: fc.constantFrom('Paris', 'Lyon'),
  count: fc.integer({ min: 1, max: 6 }),
  from: fc.nat(60),
  models: fc.subarray(['a', 'b', 'c'], { minLength: 1 }),
  isTimed: fc.boolean(),
  blankTimes: fc.constantFrom(undefined, undefined, 'leave'),
  isCancelled: fc.constantFrom(false, false, false, true),
});
const other = fc.record({
  kind: fc.constantFrom(
    ...['undo', 'undo', 'undo', 'watch', 'watch', 'unwatch', 'rename'],
    ...['delete', 'derive', 'accept', 'axis'],
  ),
  which: fc.nat(2),
});
const steps = fc.array(fc.tuple(fc.oneof(append, other), fc.nat(1)), {
  maxLength: 14,
  size: 'max',
});
const REFUSALS = /is watched|since|aborted|has a time/;

async function take({ api, store }, datasetId, step) {
  if (step.kind === 'append') {
    const { answer, count, from, models, isTimed, blankTimes, isCancelled } = step;
    const more = isTimed ? {} : { time: undefined };
    const log = models.flatMap((model) => answered(answer, count, from, { model, ...more }));
    const inputs = [{ blob: new Blob([asLog(log)]) }];
    const { preview } = await api.imports.preview(inputs, {}, unwatchedTask());
    const controller = new AbortController();
    const report = ({ label }) => isCancelled && label === 'Saving' && controller.abort();
    const target = { kind: 'dataset', id: datasetId, blankTimes };
    return api.imports.accept(preview.id, target, { signal: controller.signal, report });
  }
  const all = store.all('series').sort((a, b) => a.position - b.position);
  const { id, name } = all[step.which % all.length];
  const last = api.imports.lastAppend(datasetId, id);
  return {
    undo: () => last && api.imports.undo(last.serial),
    watch: () => api.watch.set(id, true),
    unwatch: () => api.watch.set(id, false),
    rename: () => api.catalogue.rename('series', id, `${name}!`),
    delete: () => id !== all[0].id && api.catalogue.removeSeries([id]),
    derive: () => api.episodes.derive(id, 0.3, unwatchedTask()),
    accept: () => store.get('series', id).change && api.changes.accept(id),
    axis: () => api.imports.restoreTimeAxis(id, unwatchedTask()),
  }[step.kind]();
}

function blobsInUse(store) {
  return [
    ...store.all('series').flatMap(({ chunks }) => chunks.map(({ id }) => id)),
    ...store.all('recorded').map(({ id }) => id),
    ...store.all('learnt').map(({ id }) => learntBlobId(id)),
    ...store
      .all('appends')
      .flatMap((one) => [...(one.isNewSeries ? [] : [one.id]), ...one.keptBlobs]),
  ];
}

test('no order of appends, undos and edits in two tabs loses, leaks or strands anything', async () => {
  const property = fc.asyncProperty(steps, async (list) => {
    const openTab = sharedTabs();
    const here = await startImporting({ tabs: openTab() });
    const { backend, store } = here;
    const tabs = [here, await startImporting({ tabs: openTab(), backend })];
    await here.api.rules.save({ id: 'changed', rule: CHANGED });
    const { datasetId } = await here.put(asLog(answered('Paris', 10, 5, { model: 'a' })));
    const catchUp = () => Promise.all(tabs.map((tab) => tab.store.transact(() => {})));
    for (const [step, tab] of list) {
      await catchUp();
      await take(tabs[tab], datasetId, step).catch((error) =>
        expect(error.message).toMatch(REFUSALS),
      );
      await catchUp();

      const blobs = (await backend.keys('blob/')).map((key) => key.slice('blob/'.length));
      expect(blobs.sort()).toEqual(blobsInUse(store).sort());
      const reloaded = await startImporting({ backend });
      for (const { id, length } of store.all('series')) {
        const rows = await reloaded.rows(id);
        for (const { rows: cached } of tabs) expect(await cached(id)).toEqual(rows);
        const numbers = (await readRecorded(store, id)).map(({ episode }) => episode);
        expect(numbers).toEqual(Array.from({ length }, (_, index) => index + 1));
      }
      const lengthOf = ({ seriesId }) => store.get('series', seriesId).length;
      for (const watch of store.all('watches')) expect(watch.state.seen).toBe(lengthOf(watch));
      for (const one of await storedRecords(store, 'notices'))
        expect(one.notice.episode).toBeLessThanOrEqual(lengthOf(one));
      for (const collection of ['firings', 'spells'])
        for (const one of await storedRecords(store, collection))
          expect((one.to ?? one.from + 1) - 1).toBeLessThanOrEqual(lengthOf(one));
    }
  });
  await fc.assert(property, { numRuns: 20 });
}, 120_000);
