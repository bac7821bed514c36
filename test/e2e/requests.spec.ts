import { readFile } from 'node:fs/promises';
import { expect, expectAccessible, paste } from '../support/app';
import { band, runPrompt, test, verdict } from '../support/probe-page';
import { BODY, chat } from '../support/requests';

const REFUND = { toolCalls: [{ name: 'issue_refund', arguments: { id: 'A1' } }] };
const button = (page, name) => page.getByRole('button', { name, exact: true });
const field = (page, label) => page.getByLabel(label, { exact: true });

async function pasteOver(page, label, value) {
  await field(page, label).selectText();
  await paste(page, JSON.stringify(value, null, 2));
}

test('a pasted request fills the form, can be undone, and is sent as edited', async ({
  page,
  connect,
}) => {
  const server = await connect(() => REFUND);
  const form = page.getByRole('form', { name: 'Probe' });
  await field(page, 'Prompt').fill('An earlier prompt');
  await pasteOver(page, 'Prompt', BODY);
  await expect(form).toContainText(/Took the system prompt, 3 messages, 2 tools.*seed 7/);
  await expect(form).toContainText('Left out: model, stream and top_p.');
  await expect(form).toContainText('Tools are never executed.');
  await button(page, 'Undo').click();
  await expect(field(page, 'Prompt')).toHaveValue('An earlier prompt');
  await expect(form).not.toContainText('2 tools');

  await pasteOver(page, 'Prompt', BODY);
  await button(page, 'Keep as plain text').click();
  await expect(field(page, 'Prompt')).toHaveValue(JSON.stringify(BODY, null, 2));
  await button(page, 'Fill the form from it').click();
  await field(page, 'Prompt').fill('Go ahead');
  await form.getByText('Conversation 3 messages').click();
  await field(page, 'Message 1').fill('Refund order B2');
  await field(page, 'Expected answer').fill('{"name": "issue_refund"}');

  await form.getByText('Tools and format').click();
  await field(page, 'Response format').fill('{"type": "json_object"');
  await page.reload();
  await expect(field(page, 'Response format')).toHaveAccessibleDescription(/Line 1, column 23/);
  await button(page, 'Run').click();
  await field(page, 'Response format').fill('');
  await field(page, 'Field rules').fill('{"id": "ignore", "total": 0.5}');
  await button(page, 'Remove the rule for id').click();
  await expect(field(page, 'Field rules')).toHaveValue('{\n  "total": 0.5\n}');
  expect(server.requests).toEqual([]);
  await expectAccessible(page);

  await button(page, 'Run').click();
  await expect(band(page)).toHaveText('Stable');
  const { body } = server.requests[0];
  expect(body).toMatchObject({ tools: BODY.tools, tool_choice: 'auto', temperature: 0.2, seed: 7 });
  expect(body.messages).toEqual([BODY.messages[0], ...chat('Refund order B2', 'Go ahead')]);
  expect(body.response_format).toBeUndefined();

  await pasteOver(page, 'Prompt', { messages: [{ role: 'user', content: 'Hi' }] });
  await expect(form).toContainText(/Cleared the system prompt, the tools.*the field rules/);
  await button(page, 'Reuse').click();
  await expect(form).toContainText(/3 messages.*2 tools.*total ± 0.5/s);
  await expect(field(page, 'Expected answer')).toHaveValue('{"name":"issue_refund"}');
});

test('a change tells of the baseline before the run, and carries it over', async ({
  page,
  connect,
}) => {
  let answer = 'Paris';
  await connect(() => answer);
  const form = page.getByRole('form', { name: 'Probe' });
  const asBefore = page.getByRole('region', { name: 'As before?' });
  const carry = field(page, 'Carry the baseline over');
  await runPrompt(page, 'Capital of France?');
  await button(page, 'Pin as baseline').click();
  await expect(button(page, 'Unpin')).toBeVisible();

  answer = 'Lyon';
  await field(page, 'Prompt').fill('Capital of France?\n');
  await field(page, 'Expected answer').fill('Paris');
  await expect(form).toContainText(
    'A change to spaces or line breaks in the prompt and the expected answer starts a new series',
  );
  await expect(carry).toBeChecked();
  await button(page, 'Run').click();
  await expect(asBefore).toContainText('Changed');
  await expect(carry).toBeHidden();

  await field(page, 'Prompt').fill('Capital of Peru?');
  await expect(carry).not.toBeChecked();
  await button(page, 'Run').click();
  await expect(asBefore).toContainText('Pin a run');
});

test('Reuse of a run whose endpoint is gone asks for another', async ({ page, connect }) => {
  const server = await connect(() => 'Paris');
  const manage = async (name) => {
    await button(page, 'Manage endpoints').click();
    await page.getByRole('menuitem', { name }).click();
  };
  await runPrompt(page, 'Capital?');
  await expect(verdict(page)).toBeVisible();
  await manage('Add another');
  await field(page, 'Base URL').fill(server.baseUrl);
  await field(page, 'Model').fill('other');
  await button(page, 'Save').click();
  await expect(field(page, 'Endpoint')).toContainText('other');
  await button(page, 'Reuse').click();
  await manage('Delete');
  await button(page.getByRole('dialog'), 'Delete').click();

  await button(page, 'Reuse').click();
  await expect(page.getByText(/The reused run asked test-model.*has been deleted/)).toBeVisible();
  await button(page, 'Run').click();
  await expect(field(page, 'Endpoint')).toBeFocused();
  await field(page, 'Endpoint').selectOption({ index: 1 });
  await button(page, 'Run').click();
  await expect.poll(() => server.requests.length).toBe(10);
  expect(server.requests[5].body.model).toBe('other');
});

test('a suite takes conversations and tools, exports them and carries baselines', async ({
  page,
  connect,
}) => {
  const server = await connect(() => REFUND);
  const editor = page.getByRole('form', { name: /^(New|Edit) suite/ });
  await page.getByRole('link', { name: 'Suites', exact: true }).click();
  await button(page, 'New suite').click();
  await field(editor, 'Name').fill('Support');
  await pasteOver(page, 'Prompt 1', chat('Refund order A1'));
  await expect(field(editor, 'Prompt 1')).toHaveValue('Yes, please');
  const listed = { messages: chat('Where is A1?'), expected: ['lookup_order'], fields: { id: 1 } };
  await field(editor, 'Or paste a list').fill(JSON.stringify(listed));
  await button(editor, 'Add these').click();
  await expect(editor).toContainText('3 messages, 1 field rule');
  await editor.getByText('Tools and format').click();
  await field(editor, 'Tools').fill(JSON.stringify(BODY.tools));
  await field(editor, 'Tool choice').selectOption('Must call a tool (required)');
  await expectAccessible(page);
  await button(editor, 'Save').click();
  await button(page, 'Run suite').click();
  const row = page.getByRole('row', { name: /Yes, please \(after “Where is A1\?”/ });
  await expect(row.getByRole('link')).toBeVisible();
  expect(server.requests.at(-1).body).toMatchObject({
    messages: listed.messages,
    tools: BODY.tools,
  });

  const downloading = page.waitForEvent('download');
  await button(page, 'Export').click();
  await page.getByRole('menuitem', { name: /prompts/i }).click();
  const lines = (await readFile(await (await downloading).path(), 'utf8')).trim().split('\n');
  expect(JSON.parse(lines[1])).toEqual({ ...listed, tools: BODY.tools, tool_choice: 'required' });

  await row.getByRole('link').click();
  await button(page, 'Pin as baseline').click();
  await expect(button(page, 'Unpin')).toBeVisible();
  await page.goBack();
  await button(page, 'Edit').click();
  await field(editor, 'Expected answer 2').fill('issue_refund');
  await expect(field(editor, 'Carry the baseline over')).toBeChecked();
  await button(editor, 'Save').click();
  await button(page, 'Run suite').click();
  await expect(field(page, 'Suite run')).toContainText(/1 column.*1 column/);
  await row.getByRole('link').click();
  await expect(page.getByRole('region', { name: 'As before?' })).toContainText('No change found');
});

test('an edited endpoint and an edited monitor offer their baseline', async ({ page, connect }) => {
  const server = await connect(() => 'Paris');
  const dialog = page.getByRole('dialog');
  const choose = async (menu, name) => {
    await button(page, menu).click();
    await page.getByRole('menuitem', { name }).click();
  };
  await runPrompt(page, 'Capital?');
  await button(page, 'Pin as baseline').click();
  await choose('Manage endpoints', 'Edit');
  await field(dialog, 'Model').fill('second');
  await field(dialog, 'Carry the baseline over').check();
  await button(dialog, 'Save').click();
  await expect(field(page, 'Endpoint')).toContainText('second');
  await button(page.getByRole('form', { name: 'Probe' }), 'Monitor this').click();
  await button(dialog, 'Start monitoring').click();
  await expect(page.getByRole('link', { name: /UTC/ })).toBeVisible();

  await choose('Manage endpoints', 'Add another');
  await field(dialog, 'Base URL').fill(server.baseUrl);
  await field(dialog, 'Model').fill('third');
  await button(dialog, 'Save').click();
  await choose('More actions', 'Edit');
  await field(dialog, 'Model to ask').selectOption('third on Ollama');
  await field(dialog, 'Carry the baseline over').check();
  await dialog.getByText('Fields of JSON answers').click();
  await field(dialog, 'Field rules').fill('{"id": "ignore"}');
  await button(dialog, 'Save').click();
  await expect(dialog).toBeHidden();
  await button(page, 'Run now').click();
  await expect(page.getByRole('link', { name: 'third on Ollama' })).toBeVisible();
  await choose('More actions', 'Edit');
  await expect(dialog).toContainText('Fields of JSON answers id');
  await button(dialog, 'Cancel').click();
  await page.getByRole('link', { name: /UTC/ }).click();
  await expect(page.getByRole('region', { name: 'As before?' })).toContainText(
    /No change found.*of an earlier series/,
  );
});
