import fc from 'fast-check';
import { expect, test } from 'vitest';
import { groupIntoEvents } from '../../../src/core/alerts/events';
import { noticesOf } from '../../../src/core/alerts/notices-of';
import { newsOfSeries } from '../../../src/core/alerts/series-events';
import { fromRows } from '../../../src/core/episodes/columns';
import { advance, initialState } from '../../../src/core/rules/engine/advance';
import { compileRule, isSnoozed } from '../../../src/core/rules/rule';
import { openEventSchema } from '../../../src/io/storage/records/notices';

const HOUR = 3_600_000;
const LEVELS = { '.': 0, w: 1, C: 2 };

/**
 * Each lane is a rule, with a character an hour: `w` warns and `C` is critical. The episodes are
 * taken in `stride` at a time, and the state goes through JSON in between.
 */
function hear(lanes, { rules = {}, stride = 1, since = 1 } = {}) {
  const names = Object.keys(lanes);
  const metricOf = (name) => (name === 'Changed' ? 'answers_changed' : `m_${name}`);
  const compiled = names.map((name) =>
    compileRule({
      name,
      when: `${metricOf(name)} > 0`,
      criticalWhen: `${metricOf(name)} > 1`,
      ...rules[name],
    }),
  );
  const rows = [...lanes[names[0]]].map((_, at) => ({
    time: (at + 1) * HOUR,
    ...Object.fromEntries(names.map((name) => [metricOf(name), LEVELS[lanes[name][at]]])),
  }));
  const states = compiled.map(() => initialState());
  const changeAt = (episode) =>
    lanes.Changed[episode - 1] === '.'
      ? 'The answers are back.'
      : `Since run ${since}, Lyon rose from 10% to 50%.`;
  const heard = { notices: [], messages: [] };
  let open;
  for (let seen = 0; seen < rows.length; seen += stride) {
    const some = rows.slice(0, seen + stride);
    const frame = { episodes: fromRows(some), offset: 0 };
    const outcomes = compiled.map((rule, at) => {
      const { state, replay } = advance(rule, states[at], frame);
      states[at] = state;
      const raised = noticesOf(rule, 'bot', frame, replay, 'bot', changeAt);
      return {
        rule: names[at],
        raised,
        firings: replay.firings,
        isSnoozed: isSnoozed(rule, some.at(-1).time),
      };
    });
    const news = newsOfSeries('bot', open, outcomes, seen);
    open = news.open && openEventSchema.parse(JSON.parse(JSON.stringify(news.open)));
    heard.notices.push(...news.notices);
    heard.messages.push(...news.messages);
  }
  return { ...heard, open };
}

const brief = (notices) => notices.map(({ reason, rule }) => `${reason} ${rule}`);
const snoozedFor = (hours) => ({ snoozedUntil: new Date((hours + 0.5) * HOUR).toISOString() });

test.each([
  [
    'rules that start together',
    { A: 'ww.', B: 'ww.' },
    {},
    ['crossed A and B', 'recovered B and A'],
  ],
  ['a slower rule', { A: 'ww...', B: '.www.' }, {}, ['crossed A', 'recovered B and A']],
  ['a start where another ends', { A: 'w..', B: '.w.' }, {}, ['crossed A', 'recovered B and A']],
  [
    'two spells',
    { A: 'w...', B: '..w.' },
    {},
    ['crossed A', 'recovered A', 'crossed B', 'recovered B'],
  ],
  [
    'one escalation of many',
    { A: 'wwwwwwC.', B: '.C.w.C..' },
    {},
    ['crossed A', 'escalated B', 'recovered A and B'],
  ],
  [
    'a second outage, days later',
    { A: 'w'.repeat(30), B: `.C${'.'.repeat(27)}C` },
    {},
    ['crossed A', 'escalated B', 'crossed B'],
  ],
  [
    'an outage and its end, under a critical firing that never ends',
    { A: 'C'.repeat(20), B: `${'.'.repeat(15)}CCC..` },
    {},
    ['crossed A', 'crossed B', 'recovered B'],
  ],
  [
    'reminders',
    { A: 'wwwww', B: '.wwww' },
    { rules: { B: { cooldown: 3 } } },
    ['crossed A', 'reminder B'],
  ],
  [
    'a change that the spell began with',
    { A: '.wwww.', Changed: '...w..' },
    { since: 2 },
    ['crossed A', 'recovered Changed and A'],
  ],
  [
    'a later change',
    { A: 'wwwww', Changed: '....w' },
    { since: 4 },
    ['crossed A', 'crossed Changed'],
  ],
  [
    'a later change, once the first firing is over',
    { A: 'www...', B: '..wwww', Changed: '....ww' },
    { since: 2 },
    ['crossed A', 'crossed Changed'],
  ],
  ['a spell within a snooze', { A: 'wC..' }, { rules: { A: snoozedFor(3) } }, []],
  [
    'a spell that outlasts a snooze',
    { A: 'wwww.' },
    { rules: { A: snoozedFor(2) } },
    ['crossed A', 'recovered A'],
  ],
  [
    'a spell that ends just after a snooze',
    { A: 'ww.' },
    { rules: { A: snoozedFor(2) } },
    ['crossed A', 'recovered A'],
  ],
  [
    'a snoozed rule beside another',
    { A: 'www', B: '.w.' },
    { rules: { A: snoozedFor(9) } },
    ['crossed B', 'recovered B'],
  ],
])('tells %s', (_, lanes, options, expected) => {
  for (const stride of [1, 100])
    expect(brief(hear(lanes, { ...options, stride }).messages)).toEqual(expected);
});

test('a change is told in words, ahead of the other rules', () => {
  const { messages } = hear({ A: 'C.', Changed: 'w.' });
  expect(messages).toMatchObject([
    {
      severity: 'critical',
      message: 'Since run 1, Lyon rose from 10% to 50%. Changed fires on bot. Also firing: A.',
    },
    { message: 'The answers are back. Changed has recovered on bot. Also recovered: A.' },
  ]);
});

test('a firing that turns critical within a snooze is announced once, as critical', () => {
  expect(hear({ A: 'wCC' }, { rules: { A: snoozedFor(2) } }).messages).toMatchObject([
    { reason: 'crossed', severity: 'critical' },
  ]);
});

test('a recovery that waited is forgotten once its rule fires again', () => {
  expect(hear({ A: 'wwww', B: 'w.ww' }).open.untold).toEqual([]);
});

test('a rule that flaps under one that never ends leaves a small state', () => {
  expect(hear({ A: 'ww'.repeat(50), B: 'w.'.repeat(50) }).open.untold).toHaveLength(1);
});

test('a firing keeps the event that it has, and lends it to those it overlaps', () => {
  const firings = [{ from: 9 }, { from: 1, to: 4, event: 'old' }, { from: 4, to: 6 }];
  expect(groupIntoEvents(firings, String).map(({ event }) => event)).toEqual(['9', 'old', 'old']);
});

test('every short event is one start, at most one escalation and one end, however it is split', () => {
  const lane = fc.string({
    unit: fc.constantFrom('.', '.', 'w', 'C'),
    minLength: 11,
    maxLength: 11,
  });
  fc.assert(
    fc.property(lane, lane, lane, fc.integer({ min: 2, max: 13 }), (a, b, c, stride) => {
      const lanes = { A: `${a}.`, B: `${b}.`, C: `${c}.` };
      const { messages, notices, open } = hear(lanes);
      const spells = [...a]
        .map((_, at) => [a, b, c].map((one) => one[at]).join(''))
        .join(' ')
        .split('...')
        .filter((spell) => spell.trim());
      const events = [...new Set(notices.map(({ event }) => event))];
      expect(events).toHaveLength(spells.length);
      for (const [at, event] of events.entries()) {
        const own = messages.filter((message) => message.event === event);
        expect(own.map(({ reason }) => reason).join()).toMatch(/^crossed,(escalated,)?recovered$/);
        expect(own.slice(0, -1).some(({ severity }) => severity === 'critical')).toBe(
          spells[at].includes('C'),
        );
      }
      expect(open).toBeUndefined();
      expect(hear(lanes, { stride }).messages).toEqual(messages);
    }),
  );
});
