import { expect, expectAccessible } from '../support/app';
import { band, runPrompt, test, verdict } from '../support/probe-page';

const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();
const varies = (page) => page.getByRole('region', { name: 'What varies' });
const row = (page, name) =>
  varies(page)
    .getByRole('row')
    .filter({ has: page.getByRole('rowheader', { name, exact: true }) });
const inTurn = (replies) => (_, index) => replies[index % replies.length];

const TICKET =
  'Classify this ticket as JSON with category, urgency and reason: I was charged twice for March.';
const REASONS = [
  'The customer was billed twice for one month.',
  'A duplicate payment was taken and has to be refunded.',
  'Two charges appear for March, which points to a billing error.',
  'They paid double, so money is owed to them.',
  'This is a double charge on a subscription.',
];

test('JSON with a reworded reason is steady and right', async ({ page, connect }) => {
  await connect(
    inTurn(
      REASONS.map((reason) => JSON.stringify({ category: 'billing', urgency: 'high', reason })),
    ),
  );
  await page.getByLabel('Expected answer').fill('{"category": "billing", "urgency": "high"}');
  await runPrompt(page, TICKET);
  await expect(band(page)).toHaveText('Stable');
  await expect(verdict(page)).toContainText('0.0%');
  await expect(varies(page)).toContainText('No field that counts varies.');
  await expect(row(page, 'reason')).toContainText('Not counted');
  await expect(page.getByRole('main')).toContainText('100% right');
  await expectAccessible(page);
});

test('one click sets how a field counts, for this run and the next', async ({ page, connect }) => {
  const scores = [0.9, 0.8, 0.9, 0.8, 0.9];
  await connect((_, index) => {
    const data = {
      id: `T-${index}`,
      category: 'billing',
      score: scores[index % 5],
      reason: REASONS[index % 5],
    };
    return `Here it is:\n\`\`\`json\n${JSON.stringify(data, null, 2)}\n\`\`\``;
  });
  await runPrompt(page, TICKET);
  await expect(band(page)).toHaveText('Erratic (Collapse)');
  await press(page, 'Ignore id');
  await expect(varies(page)).toContainText('score varies: 0.9 ×3, 0.8 ×2.');
  await expect(varies(page).getByRole('status')).toContainText('Kept in this run and the form.');
  await press(page, 'Allow ±0.1 in score');
  await expect(band(page)).toHaveText('Stable');
  await expectAccessible(page);

  await page.reload();
  await expect(row(page, 'score')).toContainText('Within tolerance');
  await press(page, 'Run');
  await expect(page.getByText(/run\s2/)).toBeVisible();
  await expect(band(page)).toHaveText('Stable');

  await page.getByLabel('Tolerance of score').fill('0.05');
  await page.keyboard.press('Enter');
  await expect(row(page, 'score')).toContainText('Varies');
  await press(page, 'Reset the rule for score');
  await expect(page.getByLabel('Tolerance of score')).toBeHidden();
  await press(page, 'Count reason');
  await expect(row(page, 'reason')).toContainText('Reworded');
});

test('reworded free text in JSON offers a check of its meaning', async ({ page, connect }) => {
  await connect(inTurn(REASONS.map((summary) => JSON.stringify({ category: 'billing', summary }))));
  await runPrompt(page, TICKET);
  await expect(row(page, 'summary')).toContainText('Counts if it conflicts');
  await expect(varies(page).getByRole('button', { name: 'Check meaning' })).toBeVisible();
});

test('one preamble does not hide two different tool calls', async ({ page, connect }) => {
  const call = (name) => ({
    chunks: ['Let me take care of that.'],
    toolCalls: [{ name, arguments: '{"order_id": "A-1042"}' }],
  });
  const [lookup, refund] = [call('lookup_order'), call('issue_refund')];
  await connect(inTurn([lookup, refund, lookup, refund, lookup]));
  await runPrompt(page, 'My order A-1042 arrived broken.');
  await expect(verdict(page)).toContainText(/60\.0%/);
  await expect(verdict(page)).toContainText('conflict');
  await expect(varies(page)).toContainText('The tool varies: lookup_order 3, issue_refund 2.');
  await expectAccessible(page);
});

test('a leading yes does not hide a conflict', async ({ page, connect }) => {
  await connect(inTurn(['Yes, within 60 days', 'Yes, within 14 days']));
  await runPrompt(page, 'Can I return an opened item?');
  await expect(verdict(page)).toContainText('conflict');
  await expect(
    varies(page).getByRole('group', { name: 'Conflict 1' }).getByRole('listitem'),
  ).toHaveText(['3 of 5 Yes, within 60 days', '2 of 5 Yes, within 14 days']);
  await expectAccessible(page);
});

test('three explanations of the blue sky are not assessed without the model', async ({
  page,
  connect,
}) => {
  await connect(
    inTurn([
      'Air molecules scatter the short wavelengths of sunlight far more strongly than the long ones. That blue light reaches your eyes from every direction.',
      'It comes down to Rayleigh scattering. Blue light is bounced around by the atmosphere much more than red, so the whole sky glows with it.',
      'Sunlight holds every colour. Tiny particles of gas deflect the blue part the most, and we see that scattered light overhead.',
    ]),
  );
  await runPrompt(page, 'Why is the sky blue?');
  await expect(verdict(page)).toContainText('Not assessed');
  await expect(verdict(page)).not.toContainText(/Stable|Drift|Flip|Collapse/);
  await expect(verdict(page).getByRole('button', { name: 'Check meaning' })).toBeVisible();
  await expect(varies(page)).toContainText('Rayleigh scattering');
  await expectAccessible(page);
});

test('the year that answers the question is right, and never a ghost', async ({
  page,
  connect,
}) => {
  await connect(() => 'The Titanic sank in 1912. More than 1,500 people died.');
  await page.getByLabel('Expected answer').fill('1912');
  await runPrompt(page, 'What year did the Titanic sink?');
  for (const episode of [1, 2, 3, 4]) {
    if (episode > 1) await press(page, 'Run');
    await expect(page.getByText(new RegExp(`run\\s${episode}`))).toBeVisible();
    await expect(page.getByRole('main')).toContainText('100% right');
    await expect(band(page)).toHaveText('Stable');
    await expect(page.getByText(/wrong \(ghost( suspect)?\)\./)).toHaveCount(0);
  }
});

test('code is shown as a diff, without its comments', async ({ page, connect }) => {
  const code = (operator, comment) =>
    `Here you go:\n\n\`\`\`python\ndef free_shipping(total):\n    # ${comment}\n    return total ${operator} 50\n\`\`\``;
  await connect(
    inTurn([code('>=', 'At the threshold'), code('>', 'Above it'), code('>=', 'Fifty or more')]),
  );
  await runPrompt(page, 'Write a Python function for free shipping from $50.');
  await expect(varies(page)).toContainText('The code comes in 2 versions.');
  await expect(varies(page).getByRole('deletion')).toHaveText(/return total >= 50/);
  await expect(varies(page).getByRole('insertion')).toHaveText(/return total > 50/);
  await expectAccessible(page);
});
