import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import {
  desktopMessage,
  discordMessage,
  slackMessage,
  webhookMessage,
} from '../../../src/core/alerts/messages';
import { kindOfUrl } from '../../../src/core/alerts/webhook-target';
import { sendNotice } from '../../../src/io/webhooks/send';
import { maskUrl } from '../../../src/core/alerts/webhook-target';
import { startWebhookServer } from '../../support/webhook-server';

const NOTICE = {
  id: 'n1',
  reason: 'crossed',
  rule: 'Drift',
  series: 'bot',
  severity: 'warn',
  episode: 7,
  time: 0,
  value: 0.5,
  message: 'Drift fires on bot (rule: ci > 45%).',
  answers: ['@everyone <!channel> & <@U1>', '**bold**\n# [here](https://example.com)'],
};

async function receiver(kind) {
  const server = await startWebhookServer({ kind });
  onTestFinished(server.close);
  return { ...server, send: (notice = NOTICE) => sendNotice({ kind, url: server.url }, notice) };
}

describe('messages', () => {
  it('gives a webhook its eleven fields as JSON, null where there is no value', async () => {
    const { send, received, posts } = await receiver('webhook');
    await send({ ...NOTICE, event: 'e1' });
    await send({ ...NOTICE, time: undefined, value: undefined });
    const expected = { ...NOTICE, schemaVersion: 1, answers: undefined };
    expect(received).toEqual([
      { ...expected, event: 'e1', time: '1970-01-01T00:00:00.000Z' },
      { ...expected, event: null, time: null, value: null },
    ]);
    expect(posts[0]['content-type']).toBe('application/json');
  });

  it('quotes answers in Slack as plain text', async () => {
    const { send, received } = await receiver('slack');
    expect(await send()).toEqual({ state: 'sent' });
    expect(received[0].blocks[2].text.text).toContain(
      '“@everyone &lt;!channel&gt; &amp; &lt;@U1&gt;”',
    );
  });

  it('quotes answers in Discord with their markdown defused', async () => {
    const { send, received } = await receiver('discord');
    expect(await send()).toEqual({ state: 'sent' });
    expect(received[0].content.split('\n').slice(2, 4)).toEqual([
      String.raw`> \@everyone \<!channel\> & \<\@U1\>`,
      String.raw`> \*\*bold\*\* \# \[here\](https\://example.com)`,
    ]);
  });

  it.each(['slack', 'discord'])('keeps huge text within the limits of %s', async (kind) => {
    const { send } = await receiver(kind);
    for (const text of [
      '<'.repeat(9000),
      '\u001b'.repeat(9000),
      '😀&*'.repeat(3000),
      'a'.repeat(9000),
    ]) {
      expect(
        await send({ ...NOTICE, rule: text, message: text, answers: Array(40).fill(text) }),
      ).toEqual({ state: 'sent' });
    }
  });

  it('spells out control characters for people, and keeps them exact for a webhook', () => {
    const text = 'a\u001b[2J\u009b\u202e\u2066\u0085\u0007z';
    const notice = { ...NOTICE, rule: text, message: text, answers: [text] };
    const textsOf = (value) =>
      typeof value === 'object' ? Object.values(value).flatMap(textsOf) : String(value).split('\n');
    for (const build of [slackMessage, discordMessage, desktopMessage]) {
      const shown = textsOf(build(notice)).join(' ');
      expect(shown).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
      expect(shown).toContain('\\u202e');
    }
    expect(webhookMessage(notice)).toMatchObject({ rule: text, message: text });
  });

  it('leaves no live markdown in any answer', () => {
    fc.assert(
      fc.property(
        fc.string({ unit: fc.constantFrom(...'\\*_~`|<>[]#@\n a'), maxLength: 300, size: 'max' }),
        (answer) => {
          const lines = discordMessage({ ...NOTICE, answers: [answer] }).content.split('\n');
          expect(lines).toHaveLength(4);
          expect(lines[2].slice(2).replace(/\\./g, '')).not.toMatch(/[\\*_~`|<>[\]#@]/);
        },
      ),
    );
  });
});

describe('failures', () => {
  it.each([
    [
      'slack',
      { status: 410, body: 'channel_is_archived' },
      { retry: false, error: expect.stringContaining('channel_is_archived') },
    ],
    [
      'slack',
      { status: 429, headers: { 'retry-after': '3' } },
      { retry: true, retryAfterMs: 3000 },
    ],
    ['discord', { status: 429, body: '{"retry_after":1.25}' }, { retry: true, retryAfterMs: 1250 }],
    ['discord', { status: 404 }, { retry: false, gone: true }],
    ['webhook', { status: 503 }, { retry: true }],
    ['webhook', { status: 404, body: 'Cannot POST /hooks/s3cret-token' }, { retry: false }],
    ['webhook', { status: 302, headers: { location: '/elsewhere' } }, { retry: false }],
  ])('%s answering %j', async (kind, refusal, expected) => {
    const { send, refusals, posts } = await receiver(kind);
    refusals.push(refusal);
    const outcome = await send();
    expect(outcome).toMatchObject({ state: 'failed', ...expected });
    expect(outcome.error).not.toMatch(/s3cret|127/);
    expect(posts).toHaveLength(1);
  });

  it('retries a receiver that is down, but not a bad URL, and quotes neither', async () => {
    const { send, stop, url } = await receiver('webhook');
    await stop();
    const outcomes = [
      await send(),
      await sendNotice({ kind: 'webhook', url: url.replace('//', '//me:s3cret@') }, NOTICE),
    ];
    expect(outcomes).toMatchObject([
      { state: 'failed', retry: true },
      { state: 'failed', retry: false },
    ]);
    expect(JSON.stringify(outcomes)).not.toMatch(/s3cret|127/);
  });
});

it.each([
  ['https://hooks.slack.com/services/T/B/x', 'slack', 'https://hooks.slack.com/••••••••'],
  ['https://discord.com/api/webhooks/1/x', 'discord', 'https://discord.com/••••••••'],
  [
    'https://a1b2c3d4e5f6g7.example.com/api/webhooks/?token=x',
    'webhook',
    'https://••••.example.com/••••••••',
  ],
])('knows and masks %s', (url, kind, masked) => {
  expect([kindOfUrl(url), maskUrl(url)]).toEqual([kind, masked]);
});
