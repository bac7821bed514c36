import { screen, waitFor } from '@testing-library/react';
import { beforeEach, describe, expect, test } from 'vitest';
import { writeRulesFile } from '../../../src/core/rules/rules-file';
import { isAutoNamed } from '../../../src/core/rules/naming';
import { unwatchedTask } from '../../../src/core/task';
import { putDraft, useDrafts } from '../../../src/ui/rules/drafts';
import { importInto } from '../../support/episodes';
import { renderApp } from '../../support/render-app';
import { startApi } from '../../support/workspace';

// CodeMirror measures its text, which jsdom cannot.
Range.prototype.getClientRects = () => [];
beforeEach(() => useDrafts.setState({}, true));

const LIMIT = 'Most firings in a series';
const field = (label) => screen.getByLabelText(label);
const button = (name) => screen.getByRole('button', { name });

async function open(rule, ...others) {
  const { user, api } = await renderApp('#/rules?rule=r0', {
    prepare: async ({ api }) => {
      for (const [at, one] of [rule, ...others].entries())
        await api.rules.save({ id: `r${at}`, rule: { name: 'Mine', ...one } });
    },
  });
  await user.click(await screen.findByText('More options'));
  await screen.findByLabelText(LIMIT);
  const retype = async (label, text) => {
    await user.clear(field(label));
    await user.keyboard(text);
  };
  const save = async () => {
    await user.keyboard('{Control>}{Enter}{/Control}');
    await waitFor(() => expect(useDrafts.getState()).toEqual({}));
  };
  const saved = () => api.rules.list().find(({ id }) => id === 'r0').rule;
  return { user, api, retype, save, saved };
}

test.each([
  ['ghost_streak > 5', 'Value', '29,000', { when: 'ghost_streak > 29000' }],
  ['ci > 0.2', 'Value', '45%', { when: 'ci > 0.45' }],
  ['ci > 20%', 'Value', '0,5 %', { when: 'ci > 0.5%' }],
  ['al > 4 * 80%', 'Cap', '0,5', { when: 'al > 0.5 * 80%' }],
  ['fault', LIMIT, '30k', { triggerLimit: 30_000 }],
  ['fault', 'For', '3 episodes', { for: 3 }],
  ['fault', 'Keep firing for', '10 min', { keepFiringFor: '10m' }],
  ['fault', 'Remind after', '1 Week', { cooldown: '7d' }],
])('in %s, %s takes %s', async (when, label, text, expected) => {
  const { retype, save, saved } = await open({ when });
  await retype(label, text);
  expect(field(label)).toHaveValue(text);
  await save();
  expect(saved()).toMatchObject(expected);
});

describe('text that cannot be read', () => {
  const rule = { when: 'al > 4 * 80%', for: 2, triggerLimit: 5 };

  test.each([
    ['Share', '80'],
    ['Cap', '4'],
    ['For', '2'],
    [LIMIT, '5'],
  ])('in %s blocks saving until it is discarded', async (label, before) => {
    const { user, retype, saved } = await open(rule);
    await retype(label, '29,00');
    await user.keyboard('{Control>}{Enter}{/Control}');
    expect(button('Save')).toBeDisabled();
    await user.click(button('Discard'));
    expect(field(label)).toHaveValue(before);
    expect(field(label)).toBeValid();
    expect(saved()).toEqual({ name: 'Mine', ...rule });
  });

  test('blocks saving while it is folded away', async () => {
    const { user, retype } = await open(rule);
    await retype('Cap', '3');
    await retype(LIMIT, '2x');
    await user.click(screen.getByText('More options'));
    expect(await screen.findByText(/Most firings: .*cannot be read/)).toBeVisible();
    expect(button('Save')).toBeDisabled();
  });

  test('stays with its own rule', async () => {
    const { user, retype } = await open(rule, { ...rule, name: 'Second', for: 3 });
    await retype('Cap', '4x');
    await user.click(screen.getByRole('link', { name: /^Second/ }));
    await waitFor(() => expect(field('Name')).toHaveValue('Second'));
    expect(field('Cap')).toHaveValue('4');
    await user.click(screen.getByRole('link', { name: /^Mine.*Unsaved/ }));
    await waitFor(() => expect(field('Cap')).toHaveValue('4x'));
  });

  test('goes when a version is restored', async () => {
    const { user, retype, save } = await open(rule);
    await retype('For', '3');
    await save();
    await retype('Cap', 'x');
    await user.click(button('Version 2'));
    await user.click(await screen.findByRole('button', { name: 'Restore version 1' }));
    await waitFor(() => expect(field('Cap')).toHaveValue('4'));
  });
});

describe('an automatic name', () => {
  test('follows its saved rule despite a number, and so does a copy’s', async () => {
    const { user, retype, save, saved } = await open(
      { name: 'CI above 45% (2)', when: 'ci > 45%' },
      { name: 'CI above 60%', when: 'ci > 60%', for: 2 },
    );
    await retype('Value', '60');
    await save();
    expect(saved().name).toBe('CI above 60% (2)');

    await user.click(button('More for this rule'));
    await user.click(await screen.findByRole('menuitem', { name: 'Make a copy' }));
    await waitFor(() => expect(field('Name')).toHaveValue('CI above 60% (3)'));
    await retype('Value', '70');
    expect(field('Name')).toHaveValue('CI above 70%');
  });

  test('loses its number when it replaces its namesake', async () => {
    const { user, api, retype } = await open(
      { name: 'CI above 45%', when: 'ci > 45%' },
      { name: 'CI above 60%', when: 'ci > 60%' },
    );
    await retype('Value', '60');
    await user.click(button('Save'));
    await user.click(await screen.findByRole('button', { name: 'Replace' }));
    await waitFor(() =>
      expect(api.rules.list().slice(4)).toMatchObject([
        { id: 'r0', rule: { name: 'CI above 60%' } },
      ]),
    );
  });

  test('is not one that the user typed, however alike', async () => {
    const { retype, save, saved } = await open({ when: 'ci > 45%' });
    await retype('Name', 'CI above 45% (2)');
    await save();
    await retype('Value', '60');
    await save();
    expect(saved()).toEqual({ name: 'CI above 45% (2)', when: 'ci > 60%' });
  });

  test('still follows after a draft of an earlier release is saved', async () => {
    const rule = { name: 'CI above 45% (2)', when: 'ci > 45%' };
    const { retype, save, saved } = await open(rule);
    putDraft('r0', { rule: { ...rule, for: 3 }, base: 1, autoNamed: false });
    await waitFor(() => expect(field('For')).toHaveValue('3'));
    await save();
    await retype('Value', '60');
    await save();
    expect(saved().name).toBe('CI above 60%');
  });

  test('is told from a typed one after a backup is restored', async () => {
    const [{ api: from }, { api: to }] = [await startApi(), await startApi()];
    const named = (name) => ({ name, when: 'ci > 45%' });
    await from.rules.save({ id: 'a', rule: named('CI above 45% (2)'), isNameTyped: true });
    await from.rules.save({ id: 'b', rule: named('CI above 45% (3)') });
    await to.backup.restore((await from.backup.write(unwatchedTask())).file, unwatchedTask());
    expect(to.rules.list().slice(-2).map(isAutoNamed)).toEqual([false, true]);
  });

  test('follows the renaming of a series that it names', async () => {
    const { api } = await startApi();
    const { seriesIds } = await importInto(api, 'series,ci\nprod,10%');
    const rule = { name: 'CI in prod above 45% (2)', when: 'ci(prod) > 45%' };
    await api.rules.save({ id: 'a', rule });
    await api.catalogue.rename('series', seriesIds[0], 'shop');
    expect(api.rules.list().at(-1).rule.name).toBe('CI in shop above 45%');
  });
});

test('an import takes a file’s edit of an untouched starter by default', async () => {
  const { user, api } = await renderApp('#/rules');
  const edited = { ...api.rules.list()[1].rule, for: 9 };
  await user.click(await screen.findByRole('button', { name: 'Import rules' }));
  await user.click(field('Rules file'));
  await user.paste(writeRulesFile([edited]));
  await user.click(await screen.findByRole('button', { name: 'Import 1 rule' }));
  await waitFor(() => expect(api.rules.list()[1].rule).toEqual(edited));
});
