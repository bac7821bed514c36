import { screen, waitFor, within } from '@testing-library/react';
import { beforeEach, expect, test } from 'vitest';
import { writeRulesFile } from '../../../src/core/rules/rules-file';
import { startDraft, useDrafts } from '../../../src/ui/rules/drafts';
import { importInto } from '../../support/episodes';
import { renderApp } from '../../support/render-app';
import { withCi1tRules } from '../../support/noisy-defaults';

// CodeMirror measures its text, which jsdom cannot.
Range.prototype.getClientRects = () => [];
beforeEach(() => useDrafts.setState({}, true));

const condition = () => screen.findByRole('textbox', { name: 'Condition' });
const button = (name, inside = document.body) => within(inside).getByRole('button', { name });
const list = () => within(screen.getByRole('navigation', { name: 'Rules' }));
const openDraft = (rule) =>
  renderApp(`#/rules?rule=${startDraft(rule)}`, { prepare: withCi1tRules });

test('the form writes the text, and a draft outlasts a visit to another rule', async () => {
  const { user, api } = await renderApp('#/rules', { prepare: withCi1tRules });
  expect(await condition()).toHaveTextContent('ci > 45%');
  await user.selectOptions(screen.getByLabelText('Metric'), 'Trend (EMA)');
  await user.clear(screen.getByLabelText('Value'));
  await user.type(screen.getByLabelText('Value'), '52.5');
  await user.type(screen.getByLabelText('For'), '10m');
  expect(await condition()).toHaveTextContent('ema > 52.5%');

  await user.click(list().getByRole('link', { name: /^Ghost/ }));
  await waitFor(() => expect(screen.getByLabelText('Name')).toHaveValue('Ghost'));
  await user.click(list().getByRole('link', { name: /High CI.*Unsaved/ }));
  await waitFor(() => expect(screen.getByLabelText('For')).toHaveValue('10m'));
  await user.keyboard('{Control>}{Enter}{/Control}');
  await screen.findByRole('button', { name: 'Version 2' });
  expect(api.rules.list()[0].rule).toMatchObject({ when: 'ema > 52.5%', for: '10m' });
  await waitFor(() => expect(useDrafts.getState()).toEqual({}));
});

test('the plain English explains its terms, each once', async () => {
  const { user } = await openDraft({
    name: 'Mixed',
    when: 'al >= 3 OR ghost OR ema > 45% OR ema < 1%',
  });
  await condition();
  for (const [word, meaning] of [
    ['caution level (AL)', /left to act alone/],
    ['steadily wrong (ghost)', /stable but is wrong/],
    ['trend (EMA)', /disagreement smoothed/],
  ]) {
    await user.click(button(word));
    expect(await screen.findByText(meaning)).toBeVisible();
    await user.keyboard('{Escape}');
  }
});

test('a share of a cap', async () => {
  const { user } = await openDraft({ name: 'Streak', when: 'ghost_streak >= 10' });
  await user.selectOptions(await screen.findByLabelText('Bound'), 'a share of a cap');
  expect(await condition()).toHaveTextContent('ghost_streak >= 10 * 80%');
  await user.selectOptions(screen.getByLabelText('Bound'), 'a value');
  await user.selectOptions(screen.getByLabelText('Is'), 'below');
  expect(await condition()).toHaveTextContent('ghost_streak < 8');
});

test('an error blocks saving until its fix is applied', async () => {
  const { user } = await openDraft({ name: 'Typo', when: 'avg(emma, 5) > 40%' });
  const fix = await screen.findByRole('button', { name: /ema/ });
  expect(screen.getByText(/Column 5/)).toBeVisible();
  expect(screen.queryByLabelText('Metric')).toBeNull();
  expect(button('Save')).toBeDisabled();
  await user.click(fix);
  expect(await condition()).toHaveTextContent('avg(ema, 5) > 40%');
  expect(button('Save')).toBeEnabled();
});

test.each([
  ['Cancel', ['Fault']],
  ['Keep both', ['Fault', 'Broken']],
  ['Replace', ['Broken']],
])('a duplicate of a saved rule: %s', async (choice, names) => {
  const { user, api } = await openDraft({ name: 'Broken', when: '(FAULT)', severity: 'critical' });
  await condition();
  await user.click(button('Save'));
  await user.click(button(choice, await screen.findByRole('dialog', { name: /means the same/ })));
  await waitFor(() =>
    expect(
      api.rules
        .list()
        .slice(4)
        .map(({ rule }) => rule.name),
    ).toEqual(names),
  );
  await waitFor(() => expect(screen.getByLabelText('Name')).toHaveValue('Broken'));
});

test('a duplicate is found among the drafts too', async () => {
  startDraft({ name: 'Earlier', when: '0.3 < ci' });
  const { user } = await openDraft({ name: 'Later', when: 'ci > 30%' });
  await condition();
  await user.click(button('Save'));
  await user.click(button('Replace', await screen.findByRole('dialog', { name: /unsaved draft/ })));
  await screen.findByRole('button', { name: 'Version 1' });
  expect(list().queryByText('Earlier')).toBeNull();
});

test('a new rule for a plain series is about its first metric', async () => {
  let seriesId;
  await renderApp('#/settings', {
    prepare: async ({ api }) => {
      [seriesId] = (await importInto(api, 'latency_ms,tokens\n100,1\n300,2')).seriesIds;
    },
  });
  location.hash = `#/rules?rule=new&series=${seriesId}`;
  expect(await condition()).toHaveTextContent('latency_ms > 400');
  expect(Object.keys(useDrafts.getState())).toHaveLength(1);
});

test('editing the folded options keeps a file’s channels', async () => {
  const { user, api } = await openDraft({ name: 'Told', when: 'ci > 9%', channels: ['ops'] });
  await user.click(await screen.findByText('More options'));
  await user.click(await screen.findByLabelText('Enabled'));
  await user.type(screen.getByLabelText('Keep firing for'), '4');
  await user.click(button('Save'));
  await list().findByText('Disabled');
  expect(api.rules.list().at(-1).rule).toMatchObject({ channels: ['ops'], keepFiringFor: 4 });
});

test('a new rule is named after its condition until a name is typed', async () => {
  const { user } = await renderApp('#/rules?rule=new');
  expect(await screen.findByText(/not saved yet.*name follows the condition/)).toBeVisible();
  expect(screen.getByLabelText('Name')).toHaveValue('CI above 45%');
  await user.click(button('New rule'));
  await user.selectOptions(await screen.findByLabelText('Metric'), 'Trend (EMA)');
  expect(screen.getByLabelText('Name')).toHaveValue('EMA above 45%');
  expect(Object.keys(useDrafts.getState())).toHaveLength(1);

  await user.type(screen.getByLabelText('Name'), '!');
  await user.selectOptions(screen.getByLabelText('Is'), 'below');
  expect(screen.getByLabelText('Name')).toHaveValue('EMA above 45%!');
  expect(screen.queryByText(/name follows/)).toBeNull();
});

test('a wait that was typed in the condition moves to For', async () => {
  const { user } = await openDraft({ name: 'Habit', when: 'ci > 45% for 10m' });
  await user.click(await screen.findByRole('button', { name: 'Move 10m to For' }));
  expect(await condition()).toHaveTextContent(/^ci > 45%$/);
  expect(screen.getByLabelText('For')).toHaveValue('10m');
});

test('the folded options show their values', async () => {
  await openDraft({ name: 'Set', when: 'fault', keepFiringFor: 3, cooldown: '2h', enabled: false });
  expect(
    await screen.findByText('Enabled: no · Keep firing for: 3 episodes · Remind after: 2h'),
  ).toBeVisible();
});

test('an import shows what changed in a rule, and folds the unchanged ones away', async () => {
  const { user, api } = await renderApp('#/rules', { prepare: withCi1tRules });
  const rules = api.rules.list().map(({ rule }, at) => (at === 3 ? { ...rule, for: 2 } : rule));
  await user.click(await screen.findByRole('button', { name: 'Import rules' }));
  await user.click(screen.getByLabelText('Rules file'));
  await user.paste(writeRulesFile(rules));
  const changed = within(await screen.findByRole('list', { name: 'New and changed rules' }));
  expect(changed.getByRole('listitem')).toHaveTextContent('For: not set → 2 episodes');
  expect(screen.getByText('4 rules are already here, unchanged')).toBeVisible();
  expect(screen.getByLabelText('Unchanged rules')).not.toBeVisible();
});
