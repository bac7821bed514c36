import { readdirSync, readFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createUserStore, eraseUserData } from '../../../src/ui/data/user-stores';

test('erasing stops work first, and empties stores only if the workspace was erased', async () => {
  const stop = vi.fn();
  const store = createUserStore(() => ({}), stop);
  store.setState({ text: 'Private' });
  await expect(eraseUserData(() => Promise.reject(new Error('Refused')))).rejects.toThrow();
  expect(stop).toHaveBeenCalledOnce();
  expect(store.getState()).toEqual({ text: 'Private' });
  await eraseUserData(async () => {});
  expect(store.getState()).toEqual({});
});

test('what a store persisted goes whether or not it is loaded, but the theme stays', async () => {
  const drafts = JSON.stringify({ id: { rule: { name: 'Private', when: 'ci > 1' } } });
  localStorage.setItem('waver-rule-drafts', drafts);
  const { useDrafts } = await import('../../../src/ui/rules/drafts');
  expect(useDrafts.getState()).toHaveProperty('id');
  for (const key of ['waver-probe-form', 'waver-theme', 'another-app'])
    localStorage.setItem(key, '{}');
  await eraseUserData(async () => {});
  expect(useDrafts.getState()).toEqual({});
  expect(Object.keys(localStorage).sort()).toEqual(['another-app', 'waver-theme']);
});

test('another tab stops its work and forgets too', async () => {
  vi.resetModules();
  const otherTab = await import('../../../src/ui/data/user-stores');
  const stop = vi.fn();
  const store = otherTab.createUserStore(() => ({}), stop);
  store.setState({ key: 'Private' });
  await new Promise((forgotten) => {
    onTestFinished(store.subscribe(forgotten));
    void eraseUserData(async () => {});
  });
  expect(stop).toHaveBeenCalled();
  expect(store.getState()).toEqual({});
});

test('only stores without user data are created with zustand directly', () => {
  const direct = readdirSync('src/ui', { recursive: true })
    .filter((path) => /\.tsx?$/.test(path))
    .filter((path) => /from 'zustand(\/vanilla)?'/.test(readFileSync(`src/ui/${path}`, 'utf8')))
    .map((path) => path.replaceAll('\\', '/'));
  expect(direct.sort(), 'Use createUserStore, so that “Delete everything” reaches it').toEqual([
    'data/user-stores.ts',
    'data/workspace.ts',
    'kit/time.ts',
    'settings/theme.ts',
    'shell/offline.ts',
  ]);
});
