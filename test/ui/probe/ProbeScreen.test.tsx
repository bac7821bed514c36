import { act, screen, waitFor, within } from '@testing-library/react';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { useImport } from '../../../src/ui/episodes/import/store';
import { askForAll, askForLocalNetwork } from '../../../src/ui/endpoints/local-network';
import { changeSettings, useProbeForm } from '../../../src/ui/probe/form-store';
import { forgetLiveRun, useLiveRun } from '../../../src/ui/probe/run-store';
import '../../../src/ui/probe/ProbeScreen';
import '../../../src/ui/probe/result/RunView';
import { useLiveSuite } from '../../../src/ui/suites/suite-run-store';
import { go, href } from '../../../src/ui/shell/address';
import { importInto } from '../../support/episodes';
import { startModelServer } from '../../support/model-server';
import { renderApp } from '../../support/render-app';

const SLOW = { timeout: 10_000 };
const button = (name) => screen.findByRole('button', { name }, SLOW);
const verdict = () => screen.findByRole('region', { name: 'Verdict' }, SLOW);

beforeEach(() => {
  forgetLiveRun();
  useProbeForm.setState(useProbeForm.getInitialState(), true);
});

async function serve(options) {
  const server = await startModelServer({ reply: () => 'Paris', ...options });
  onTestFinished(server.close);
  return server;
}

async function openConsole(reply, hash = '#/probe') {
  const server = await serve({ reply });
  const { baseUrl } = server;
  const endpoint = { name: 'Local', preset: 'custom', baseUrl, model: 'm', extraBody: {} };
  const app = await renderApp(hash, { prepare: ({ api }) => api.endpoints.save({ endpoint }) });
  await screen.findByLabelText('Endpoint', {}, SLOW);
  return { ...app, server };
}

async function replace(user, label, text) {
  await user.clear(await screen.findByLabelText(label, {}, SLOW));
  await user.paste(text);
}

test('adds an endpoint, and calls it only when asked to', async () => {
  const server = await serve({ models: ['large', 'small'] });
  const { user, api } = await renderApp('#/probe');
  await user.click(await button('Add an endpoint'));
  await replace(user, 'Base URL', server.baseUrl.replace('/v1', ''));
  await user.click(await button(`Use ${server.baseUrl}`));
  await user.click(await button('Save'));
  expect(screen.getByLabelText('Model')).toHaveAccessibleDescription(/Enter the name of a model/);
  expect(server.listings).toEqual([]);

  await user.click(await button('List models'));
  await user.selectOptions(await screen.findByLabelText('Listed models', {}, SLOW), 'small');
  await user.click(await button('Save'));
  expect(await screen.findByLabelText('Endpoint')).toHaveDisplayValue('small on Ollama');
  expect(api.endpoints.list()[0].endpoint.baseUrl).toBe(server.baseUrl);
});

test('the focus passes from the first screen to the main region', async () => {
  const { user } = await renderApp('#/');
  const choice = await button(/Probe a model/);
  expect(document.body).toHaveFocus();
  await user.click(choice);
  await button('Run');
  expect(screen.getByRole('main')).toHaveFocus();
  const link = screen.getByRole('link', { name: 'Settings' });
  await user.click(link);
  await button('Delete everything');
  expect(link).toHaveFocus();
});

test('deleting everything stops a run and forgets the text in memory', async () => {
  const { user, server } = await openConsole(() => ({ chunks: ['Pa'], end: 'hang' }));
  await replace(user, 'Prompt', 'Private?');
  await user.click(await button('Run'));
  await waitFor(() => expect(server.requests).not.toEqual([]), SLOW);
  await user.click(screen.getByRole('tab', { name: 'Paste answers' }));
  await replace(user, 'Answer 1', 'Private');
  useImport.setState({ keptText: 'Private' });
  useLiveSuite.setState({ suiteId: 'suite', error: 'Private' });

  act(() => go(href('settings')));
  await user.click(await button('Delete everything'));
  await user.click(
    within(screen.getByRole('dialog')).getByRole('button', { name: 'Delete everything' }),
  );
  await screen.findByText('Everything was deleted.', {}, SLOW);
  expect(useLiveRun.getState().live).toBeUndefined();
  expect(useLiveSuite.getState()).toEqual({ running: false });
  expect(useImport.getState().keptText).toBe('');
  act(() => go(href('probe', { tab: 'paste' })));
  expect(await screen.findByLabelText('Answer 1', {}, SLOW)).toHaveValue('');
});

test('a key does not follow the URL to another server', async () => {
  const [first, second] = [await serve(), await serve()];
  const { user } = await renderApp('#/settings');
  await user.click(await button('Add an endpoint'));
  await replace(user, 'Base URL', first.baseUrl);
  await replace(user, /API key/, 'sk-for-the-first');
  for (const server of [second, first]) {
    await replace(user, 'Base URL', server.baseUrl);
    await user.click(await button('List models'));
    await screen.findByText(/Connected/, {}, SLOW);
  }
  expect(second.listings[0].headers.authorization).toBeUndefined();
  expect(first.listings[0].headers.authorization).toBe('Bearer sk-for-the-first');
});

test('asks for a prompt, then runs the Classic preset from the keyboard', async () => {
  const { user, server } = await openConsole(() => 'Paris');
  await user.click(await button('Run'));
  expect(screen.getByLabelText('Prompt')).toHaveAccessibleDescription('Enter a prompt.');
  await user.click(screen.getByText('Classic'));
  await user.type(screen.getByLabelText('Prompt'), 'Capital?{Control>}{Enter}');
  expect(await verdict()).toHaveTextContent(/3 answers are identical.*wording.*can still be wrong/);
  expect(server.requests.map(({ body }) => body.max_tokens)).toEqual([300, 300, 300]);
  await waitFor(() => expect(location.hash).toMatch(/^#\/probe\?run=/));
});

test('counts what was not scored, folds reasoning and shows markup as text', async () => {
  const replies = [
    { chunks: [{ reasoning_content: 'Let me think' }, '<b>Paris</b>'] },
    { chunks: ['<b>Paris</b>'], finish: 'length' },
    '',
    { chunks: [{ refusal: 'Not this' }] },
    { chunks: ['Ly'], end: 'close' },
  ];
  changeSettings({ prompt: 'Capital?', seed: 1 });
  const { user } = await openConsole((_, index) => replies[index]);
  await user.click(await button('Run'));
  expect(await verdict()).toHaveTextContent(/No verdict.*at least half of the samples/);
  for (const kind of ['empty', 'refused', 'failed', 'cut off']) {
    expect(screen.getByText(new RegExp(`1 of 5 ${kind}`))).toBeVisible();
  }
  expect(screen.getByText(/fixed seed/)).toBeVisible();
  expect(screen.getByText('Let me think')).not.toBeVisible();
  expect(
    within(screen.getByRole('list', { name: 'Answers' })).getAllByText('<b>Paris</b>'),
  ).toHaveLength(2);
});

test('keeps a result that could not be saved, and saves it on request', async () => {
  changeSettings({ prompt: 'Capital?' });
  const { user, backend } = await openConsole(() => 'Paris');
  const { write } = backend;
  backend.write = () => Promise.reject(new Error('The disk is gone.'));
  await user.click(await button('Run'));
  expect((await verdict()).querySelector('.badge')).toHaveTextContent('Stable');
  expect(screen.getByRole('alert')).toHaveTextContent('Not saved. The disk is gone.');
  expect(screen.queryByRole('link', { name: 'Open its series' })).toBeNull();

  backend.write = write;
  await user.click(await button('Save again'));
  expect(await screen.findByRole('link', { name: 'Open its series' })).toBeVisible();
});

test.each([
  [['Paris'], /One answer.*Not scored/],
  [['Paris', 'Lyon'], /answers conflict.*Collapse/],
])('shows the imported answers %j without what only a probe has', async (responses, words) => {
  let series;
  const row = JSON.stringify({ prompt: 'Capital?', responses, expected: 'Paris' });
  const prepare = async ({ api }) => ([series] = (await importInto(api, row)).seriesIds);
  await renderApp('#/probe', { prepare });
  act(() => go(href('probe', { series, episode: 1 })));
  expect(await verdict()).toHaveTextContent(words);
  const answers = screen.getByRole('list', { name: 'Answers' });
  await waitFor(() => expect(answers).toHaveTextContent('ParisRight'));
  expect(answers).not.toHaveTextContent('ms');
  expect(screen.queryByRole('button', { name: /Reuse|Sample 5 more/ })).toBeNull();
  expect(screen.getByRole('link', { name: 'Open its series' })).toHaveAttribute(
    'href',
    href('episodes', { series }),
  );
});

test('says which pairs a judge left unscored, and why', async () => {
  const replies = ['Paris', 'Lyon', 'Nice', 'Bananas'];
  const { user, api } = await openConsole((_, index) => replies[index] ?? 'DIFFERENT');
  const scorer = { endpointId: api.endpoints.list()[0].endpoint.id, model: 'judge' };
  act(() => changeSettings({ prompt: 'Capital?', samples: 3, method: 'judge', scorer }));
  await user.click(await button('Run'));
  expect(await verdict()).toHaveTextContent(/No score for 1 of 3 pairs.*verdict/);
  expect(await screen.findAllByTitle(/unscored/, {}, SLOW)).toHaveLength(2);
});

test('keeps the Collapse Index and the shift from a baseline apart from their namesakes', async () => {
  changeSettings({ prompt: 'Capital?' });
  const { user } = await openConsole((_, index) => (index < 9 ? 'Paris' : 'Lyon'));
  await user.click(await button('Run'));
  await user.click(await button('Pin as baseline'));
  await user.click(await button('Run'));
  await user.click(await button('Shift'));
  expect(screen.getByRole('dialog')).toHaveTextContent(/call this metric “drift”.*band/);
  expect(await verdict()).toHaveTextContent(/Drift.*Disagreement \(CI\).*Method: Same answer/);
  expect(screen.getByRole('region', { name: 'As before?' })).not.toHaveTextContent(/drift/i);
  await user.click(await button('Disagreement (CI)'));
  expect(screen.getByRole('dialog')).toHaveTextContent('not a confidence interval');

  await user.click(screen.getByRole('tab', { name: 'History' }));
  const history = await screen.findByRole('list', { name: 'Past runs' }, SLOW);
  expect(history).toHaveTextContent(
    /40% of pairs conflict.*0% shift from baseline 40\.0%Wavering \(Drift\)/,
  );
});

test('the history shows where in a long answer a word was found', async () => {
  changeSettings({ prompt: 'Capital?' });
  const { user } = await openConsole(() => ({ chunks: [`${'word '.repeat(99)}in Timbuktu`] }));
  await user.click(await button('Run'));
  await verdict();
  await user.click(screen.getByRole('tab', { name: 'History' }));
  await replace(user, 'Search the history', 'timbuktu');
  expect(await screen.findByText(/^….* word in Timbuktu$/)).toBeVisible();
  await replace(user, 'Search the history', 'Lyon');
  expect(await screen.findByText('0 of 1 run')).toBeVisible();
});

test('Ctrl+Enter among pasted answers sends nothing to the model', async () => {
  changeSettings({ prompt: 'Capital?' });
  const { user } = await openConsole(() => 'Paris', '#/probe?tab=paste');
  await user.click(await screen.findByLabelText('Answer 1', {}, SLOW));
  await user.keyboard('{Control>}{Enter}{/Control}');
  expect(useLiveRun.getState().live).toBeUndefined();
});

test('says so when no run is behind an episode', async () => {
  await openConsole(() => 'Paris', '#/probe?series=gone&episode=1');
  expect(await screen.findByText('There is no such run')).toBeVisible();
});

test('a hosted page calls a local server once itself, so that the browser can ask', async () => {
  const server = await serve();
  const { signal } = new AbortController();
  await askForLocalNetwork(server.baseUrl, signal, 'localhost');
  expect(server.listings).toHaveLength(0);
  await askForLocalNetwork(server.baseUrl, signal, 'waver.example');
  await askForLocalNetwork(server.baseUrl, signal, 'waver.example');
  expect(server.listings).toHaveLength(1);
});

test('a hosted page does so for a local scorer too', async () => {
  const [model, scorer] = [await serve(), await serve()];
  vi.stubGlobal('location', { hostname: 'waver.example' });
  onTestFinished(() => void vi.unstubAllGlobals());
  const connections = { endpoint: model, scorer: { endpoint: scorer } };
  await askForAll([connections], new AbortController().signal);
  expect([model, scorer].map(({ listings }) => listings.length)).toEqual([1, 1]);
});

test('with runs stored, the empty result leads to the latest', async () => {
  const { user } = await renderApp('#/probe', { prepare: ({ api }) => api.sample.load() });
  await user.click(await screen.findByRole('link', { name: 'Open the latest run' }));
  expect(await verdict()).toBeVisible();
});

test.each([
  ['Lyon', 'Wrong. The 5 answers are identical'],
  ['Paris', 'The 5 answers are identical'],
])('the verdict on five times “%s” says first whether they are wrong', async (answer, name) => {
  const { user } = await openConsole(() => answer);
  await replace(user, 'Prompt', 'Capital of France?');
  await replace(user, 'Expected answer', 'Paris');
  await user.click(await button('Run'));
  await screen.findByRole('region', { name: 'Right?' }, SLOW);
  expect(within(await verdict()).getByRole('heading', { name })).toBeVisible();
});

test('pasted answers that mostly miss the expected one are called so first', async () => {
  const { user } = await renderApp('#/probe?tab=paste');
  await replace(user, 'What was expected', 'Paris');
  for (const [at, answer] of ['Lyon', 'Lyon', 'Paris'].entries())
    await replace(user, `Answer ${at + 1}`, answer);
  expect(await screen.findByRole('heading', { name: /^Mostly wrong\. / }, SLOW)).toBeVisible();
});
