/** Builds the message for each service, so that no user's or model's text can ping or format. */
import { harmless } from '../harmless';
import { nameParts } from '../probes/name-parts';
import { formatCount, shorten } from '../text';
import { formatUtc } from '../time';
import type { Notice, NoticeReason } from './notice';

const SLACK_SECTION_LIMIT = 3000;
const DISCORD_CONTENT_LIMIT = 2000;
const DISCORD_SUPPRESS_EMBEDS = 4;
const DESKTOP_LIMIT = 1000;
const ANSWERS_QUOTED = 5;

const HEADINGS: Record<NoticeReason, string> = {
  crossed: 'Firing',
  reminder: 'Still firing',
  escalated: 'Escalated',
  recovered: 'Recovered',
};

export function headingOf({ reason, severity }: Notice): string {
  const isCritical = severity === 'critical' && reason !== 'recovered';
  return HEADINGS[reason] + (isCritical ? ', critical' : '');
}

export function testNotice(id: string, time: number): Notice {
  return {
    id,
    reason: 'crossed',
    rule: 'Test notice',
    series: 'Waver',
    severity: 'warn',
    episode: 1,
    time,
    message: 'This is a test from Waver. No rule is firing.',
  };
}

function placeOf({ episode, time }: Notice): string {
  const when = time === undefined ? '' : `, ${formatUtc(time, 'second')}`;
  return `Episode ${formatCount(episode)}${when}`;
}

/**
 * Makes one escaped line of at most `limit` UTF-16 units. The text is cut before it is escaped, so
 * that no escape is cut in half.
 */
function fit(text: string, limit: number, escape: (text: string) => string): string {
  for (let room = limit; ; room = Math.floor(room * 0.9)) {
    const line = escape(harmless(shorten(text, room)));
    if (line.length <= limit) return line;
  }
}

function quotedAnswers({ answers = [] }: Notice): string[] {
  return answers.slice(0, ANSWERS_QUOTED).map((answer) => answer.trim() || '(empty)');
}

function slackEntities(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

/** What follows the place in a message: the rule's reading, if it has one, and its expression. */
const RULE_FACTS = /^: (?:rule: .*?|(.*?) \(rule: .*?\))\.(?= |$)/s;

/**
 * The message for a glance, without a probe's settings or the rule's expression. The rule's reading
 * stays only if no sentence follows to say what is wrong.
 */
export function briefMessage({ message, series, place = series }: Notice): string {
  const at = message.indexOf(` on ${place}`);
  if (at < 0) return message;
  const name =
    place === series ? place : `“${nameParts(series).title}”${place.slice(series.length)}`;
  const rest = message.slice(at + ` on ${place}`.length);
  const [facts = '', reading] = RULE_FACTS.exec(rest) ?? [];
  const after = rest.slice(facts.length);
  const told = reading && !after ? `: ${reading}.` : facts && '.';
  return `${message.slice(0, at)} on ${name}${told}${after}`;
}

export function desktopMessage(notice: Notice): { title: string; body: string } {
  const line = (text: string): string => harmless(shorten(text, DESKTOP_LIMIT));
  return { title: `Waver: ${line(notice.rule)}`, body: line(briefMessage(notice)) };
}

export function slackMessage(notice: Notice): object {
  const plain = (text: string): object => ({ type: 'plain_text', text, emoji: false });
  const message = fit(notice.message, SLACK_SECTION_LIMIT, slackEntities);
  const answers = quotedAnswers(notice).map((answer) => `“${fit(answer, 500, slackEntities)}”`);
  return {
    text: message,
    mrkdwn: false,
    parse: 'none',
    unfurl_links: false,
    unfurl_media: false,
    blocks: [
      {
        type: 'header',
        text: plain(fit(`${headingOf(notice)}: ${notice.rule}`, 150, slackEntities)),
      },
      { type: 'section', text: plain(message) },
      ...(answers.length > 0 ? [{ type: 'section', text: plain(answers.join('\n')) }] : []),
      { type: 'context', elements: [plain(placeOf(notice))] },
    ],
  };
}

/** Discord reads no escapes within a bare link, so the colon of one is escaped as well. */
function defuseMarkdown(text: string): string {
  return text.replace(/[\\*_~`|<>[\]#@]|:(?=\S)|^[-+]/g, '\\$&').replace(/^(\d+)\./, '$1\\.');
}

export function discordMessage(notice: Notice): object {
  const heading = `**${headingOf(notice)}: ${fit(notice.rule, 150, defuseMarkdown)}**`;
  const rest = [
    ...quotedAnswers(notice).map((answer) => `> ${fit(answer, 220, defuseMarkdown)}`),
    `-# ${placeOf(notice)}`,
  ];
  const room = DISCORD_CONTENT_LIMIT - [heading, '', ...rest].join('\n').length;
  return {
    content: [heading, fit(notice.message, room, defuseMarkdown), ...rest].join('\n'),
    allowed_mentions: { parse: [] },
    flags: DISCORD_SUPPRESS_EMBEDS,
  };
}

/** A receiver can rely on every field being present. A field without a value is null. */
export function webhookMessage(notice: Notice): object {
  const { id, event, reason, rule, series, severity, episode, time, value, message } = notice;
  return {
    schemaVersion: 1,
    id,
    event: event ?? null,
    reason,
    rule,
    series,
    severity,
    episode,
    time: time === undefined ? null : new Date(time).toISOString(),
    value: value ?? null,
    message,
  };
}
