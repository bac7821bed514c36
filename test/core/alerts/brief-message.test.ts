import { expect, test } from 'vitest';
import { briefMessage, desktopMessage, webhookMessage } from '../../../src/core/alerts/messages';

const series = 'Charged twice? · cap 30, system prompt';
const place = `${series} (m on Local)`;
const brief = '“Charged twice?” (m on Local)';

test.each([
  [`Down fires on ${place}: rule: not_answering. No answer.`, `Down fires on ${brief}. No answer.`],
  [`Down has recovered on ${place}: rule: not_answering.`, `Down has recovered on ${brief}.`],
  [
    `High fires on ${place}: ci is 46.3% (rule: (ci > 0.45)).`,
    `High fires on ${brief}: ci is 46.3%.`,
  ],
  [
    `Shaky fires on ${place}: ema is 50% (rule: ema > 45%). Look (soon).`,
    `Shaky fires on ${brief}. Look (soon).`,
  ],
  [`Lyon rose. Changed fires on ${place}.`, `Lyon rose. Changed fires on ${brief}.`],
  ['This is a test.', 'This is a test.'],
])('a person reads “%s” in brief, and a webhook gets it whole', (message, expected) => {
  const notice = { rule: 'Rule', series, place, message };
  expect(briefMessage(notice)).toBe(expected);
  expect(desktopMessage(notice).body).toBe(expected);
  expect(webhookMessage(notice).message).toBe(message);
});

test('an imported series keeps its whole name', () => {
  const notice = { series: 'eu · api', message: 'Fault fires on eu · api: rule: fault.' };
  expect(briefMessage(notice)).toBe('Fault fires on eu · api.');
});
