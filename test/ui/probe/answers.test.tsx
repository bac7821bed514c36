import { render, screen } from '@testing-library/react';
import { expect, test } from 'vitest';
import { Answers } from '../../../src/ui/probe/result/Answers';
import { RunDetails } from '../../../src/ui/probe/result/RunDetails';
import { runOf } from '../../support/runs';

const rows = () => screen.getAllByRole('listitem').map((row) => row.textContent);

test('shows a call as it streams in, and why nothing arrives for another sample', () => {
  const streaming = { status: 'streaming', text: '', reasoning: '' };
  const samples = [
    { ...streaming, toolCalls: [{ name: 'refund', arguments: '{"order": "A-' }] },
    { ...streaming, note: 'The server has been silent for 20 s.' },
  ];
  render(<Answers samples={samples} running timed />);
  expect(rows()).toEqual([
    '1Tool call refund{"order": "A-Answering…',
    '2The server has been silent for 20 s.Waiting…',
  ]);
});

test('says why an answer missed, and keeps one that could not be checked grey', () => {
  const { samples } = runOf({ time: 1, answers: ['Lyon', '', 'Hard to say'] });
  const correct = [{ right: false, why: 'It gives Lyon.' }, { why: 'It names no city.' }];
  render(
    <Answers samples={samples} running={false} timed={false} analysis={{ groups: [], correct }} />,
  );
  expect(rows()).toEqual([
    '1LyonIt gives Lyon.Wrong',
    '2Empty',
    '3Hard to sayIt names no city.Not checked',
  ]);
  expect(screen.getByText('Not checked')).toHaveAttribute('data-tone', 'neutral');
});

test('the details hold the conversation, the tools and the response format', () => {
  const run = runOf({ time: 1 });
  Object.assign(run.settings, {
    messages: [
      { role: 'user', content: 'Where is it?' },
      { role: 'tool', tool_call_id: 'c1', content: 'In Leeds' },
    ],
    tools: [{ type: 'function', function: { name: 'lookup_order' } }],
    responseFormat: { type: 'json_object' },
  });
  render(<RunDetails run={run} />);
  expect(screen.getByRole('region', { name: 'Details' })).toHaveTextContent(
    /user: Where is it\?.*c1.*In Leeds.*lookup_order.*json_object/,
  );
});
