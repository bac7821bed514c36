import { beforeEach, expect, test } from 'vitest';
import { createTaskSlot } from '../../../src/ui/data/task-slot';
import { connectWorkspace } from '../../../src/ui/data/workspace';

beforeEach(() => connectWorkspace(async () => ({ api: {}, death: new Promise(() => {}) })));

/** Starts work in `slot`, and hands back its task and the ways to end it. */
async function start(slot) {
  const updates = [];
  let ending;
  const work = await new Promise((started) => {
    ending = slot.run(
      (_api, task) => new Promise((resolve, reject) => started({ task, resolve, reject })),
      (update) => updates.push(update),
    );
  });
  return { ...work, ending, updates };
}

test('a failure gives its message, and no update follows the end', async () => {
  const { task, reject, ending, updates } = await start(createTaskSlot());
  task.report('early');
  reject(new Error('Broken'));
  expect(await ending).toEqual({ error: 'Broken' });
  task.report('late');
  expect(updates).toEqual(['early']);
});

test('a cancel is no error, but work that finished in spite of it is reported', async () => {
  const slot = createTaskSlot();
  const stopped = await start(slot);
  slot.cancel();
  stopped.reject(stopped.task.signal.reason);
  expect(await stopped.ending).toBeUndefined();

  const finished = await start(slot);
  slot.cancel();
  finished.resolve('stored');
  expect(await finished.ending).toEqual({ value: 'stored' });
});

test('newer work cancels and silences the work before it', async () => {
  const slot = createTaskSlot();
  const older = await start(slot);
  const newer = await start(slot);
  expect([older.task.signal.aborted, newer.task.signal.aborted]).toEqual([true, false]);
  older.resolve('stale');
  expect(await older.ending).toBeUndefined();
});
