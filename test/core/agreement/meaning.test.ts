import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MOST_CALLS, refineByMeaning } from '../../../src/core/agreement/meaning';
import { compareTexts } from '../../../src/core/agreement/meaning/compare-texts';
import { isEnglish } from '../../../src/core/agreement/meaning/english';
import { numbersConflict } from '../../../src/core/agreement/meaning/numbers';
import { statementsIn, topicsAsked } from '../../../src/core/agreement/meaning/statements';
import { pairsOf, scorePairs } from '../../../src/core/agreement/pairs';
import { unwatchedTask } from '../../../src/core/task';
import { scriptedEntailer } from '../../support/scripted-entailer';

test.each([
  ['Great question! Ice floats. Let me know if you need more.', ['Ice floats.']],
  ["I'm sorry to hear that, your plan has ended. Can I help?", ['Your plan has ended.']],
  ['Here are the steps:\n\n1. Open **Settings**.\n- Pick `Sync`', ['Open Settings.', 'Pick Sync']],
  ['**TCP**\n- It is slow.\n\n## UDP\nIt is fast.', ['TCP: It is slow.', 'UDP: It is fast.']],
  ['Thanks to the cache, pages load faster.', ['Thanks to the cache, pages load faster.']],
  ['Hi Ann! Hello World is a first program.', ['Hello World is a first program.']],
  ['Sorry for the wait.', ['Sorry for the wait.']],
  ['Dr. Lee signs it. Dr. Lee signs it!', ['Dr. Lee signs it!']],
  ['…', []],
])('the claims of %j', (text, claims) =>
  expect(statementsIn(text).map((statement) => statement.text)).toEqual(claims),
);

test.each([
  ['The parcel leaves Los Angeles on Monday.', true],
  ['Reliable, ordered delivery', true],
  ['Order a café au lait at the bar.', true],
  ['Der Himmel ist blau, weil das Licht gestreut wird.', false],
  ['Le ciel est bleu à cause de la diffusion.', false],
  ['El cielo es azul por la dispersión de la luz.', false],
  ['O céu é azul por causa da dispersão.', false],
  ['Небо голубое из-за рассеяния света.', false],
  ['天空是蓝色的，因为光被散射。', false],
])('%j is English: %s', (text, is) => expect(isEnglish(statementsIn(text))).toBe(is));

test.each([
  ['Take 1200 mg a day.', 'The daily dose is 800 mg.', true],
  ['You get 16 weeks off.', 'You get twelve weeks off.', true],
  ['It lasts 6 weeks.', 'It lasts 6 months.', true],
  ['There were 62 athletes.', 'It drew 47 athletes.', true],
  ['It opened in 2001.', 'It opened in 2000.', true],
  ['In 1275, Wen became chancellor.', 'Wen became chancellor of the realm in 1266.', true],
  ['It lasts 14 days.', 'It lasts two weeks.', false],
  ['It lasts 30 days.', 'It lasts 1 month.', false],
  ['Revenue was $4.2M.', 'Revenue was $4.2 million.', false],
  ['Light covers 299,792 km.', 'Light covers about 300,000 km.', false],
  ['More than 1,500 people died.', 'In all 1,517 people died.', false],
  ['It has 3 rooms.', 'It was built in 1990.', false],
  ['It costs $5.', 'It costs $5, or $8 with delivery.', false],
])('the numbers of %j and %j conflict: %s', (first, second, conflict) => {
  const [a, b] = [first, second].map(statementsIn);
  expect(numbersConflict([a[0], b[0]], [a, b])).toBe(conflict);
  expect(numbersConflict([b[0], a[0]], [b, a])).toBe(conflict);
});

describe('two texts', () => {
  const relate = async (first, second, script, prompt = 'Tell me more.') => {
    const texts = [statementsIn(first), statementsIn(second)];
    return (await compareTexts(texts, topicsAsked(prompt), scriptedEntailer(script))).relation;
  };

  test('conflict in one edited sentence among shared ones', async () => {
    const text = (place) => `It is a pen. Keep unopened pens in the ${place}. Avoid sunlight.`;
    const script = { contradicts: [['fridge', 'freezer']] };
    expect(await relate(text('fridge'), text('freezer'), script)).toBe('conflicts');
  });

  test('conflict in a number that the model overlooks', async () => {
    const script = { entails: [['', '']] };
    expect(await relate('Leave lasts 16 weeks.', 'Leave is 12 weeks.', script)).toBe('conflicts');
  });

  test('conflict in sentences without a common word, if the rest agrees', async () => {
    const texts = ['It lists users. It needs a key.', 'Users are listed. Anyone may call.'];
    const script = { contradicts: [['needs a key', 'Anyone']], entails: [['list', 'list']] };
    expect(await relate(...texts, script)).toBe('conflicts');
  });

  test('agree in other words', async () => {
    const script = { entails: [['mutex', 'Locks']] };
    expect(await relate('Locks prevent it.', 'Guard it with a mutex.', script)).toBe('same');
  });

  test('do not conflict where the rest of the other text bears the sentence out', async () => {
    const script = { entails: [['No cap', 'unlimited']], contradicts: [['Free', 'Pro']] };
    const texts = ['Pro has unlimited projects.', 'Free has few projects. No cap applies to Pro.'];
    expect(await relate(...texts, script)).toBe('same');
  });

  test('differ if unrelated, although the model takes them for rival accounts', async () => {
    const texts = ['Japan has fast trains.', 'Japan is known for its blossoms.'].map(statementsIn);
    const rivals = async (_, claim) => {
      const contradicts = Number(!claim.startsWith('Also'));
      return { entails: 0, contradicts, neutral: 1 - contradicts };
    };
    const { relation } = await compareTexts(texts, topicsAsked('Tell me about Japan.'), rivals);
    expect(relation).toBe('differs');
  });

  test('are left open if each has a measure that the other lacks', async () => {
    const texts = ['Dice the squash. Roast at 200°C.', 'Cube the squash. Use a 150°C oven.'];
    expect(await relate(...texts, { entails: [['squash', 'squash']] })).toBeUndefined();
  });

  test('do not agree on one shared word, unless the model sees more', async () => {
    const texts = ['Dispute the payment.', 'We refunded the payment.'];
    expect(await relate(...texts, {})).toBeUndefined();
    expect(await relate(...texts, { entails: [['Dispute', 'refunded']] })).toBe('same');
  });

  test('are left open if they share only their opening', async () => {
    const texts = [
      'I checked the account. A refund is coming.',
      'I checked the account. Call a bank.',
    ];
    expect(await relate(...texts, {})).toBeUndefined();
  });
});

describe('a run', () => {
  const prompt = 'Why is the sky blue?';
  const SCATTER =
    'Air molecules scatter short waves. That light then fills the whole dome above us.';
  const BOUNCE = 'Gases bounce some colours around. Those reach your eyes from every direction.';
  const PARAPHRASES = { entails: [['scatter', 'bounce']] };
  const refine = (request, entail, task = unwatchedTask()) => {
    const found = scorePairs('answer', request.answers, request.prompt, request.fields);
    return refineByMeaning(request, found, entail, task);
  };

  test('settles the open pairs and keeps their claims', async () => {
    const pairs = await refine(
      { prompt, answers: [SCATTER, BOUNCE, SCATTER] },
      scriptedEntailer(PARAPHRASES),
    );
    expect(pairs).toEqual({
      method: 'meaning',
      normalized: [0, 0, 0],
      unassessed: [],
      conflicts: [],
    });
  });

  test('asks nothing twice, and does not depend on the order of the answers', async () => {
    const sentence = fc
      .tuple(
        fc.constantFrom('Dust', 'The upper air', 'Water vapour'),
        fc.constantFrom('scatters', 'absorbs', 'bends'),
        fc.constantFrom('short waves', 'red light', 'the warm evening glow'),
      )
      .map((words) => `${words.join(' ')}.`);
    const text = fc.array(sentence, { minLength: 2, maxLength: 4 }).map((all) => all.join(' '));
    const script = { entails: [['bends', 'scatters']], contradicts: [['absorbs', 'scatters']] };
    await fc.assert(
      fc.asyncProperty(text, text, async (a, b) => {
        const entail = scriptedEntailer(script);
        const { normalized } = await refine({ prompt, answers: [a, b, a] }, entail);
        expect(normalized[2]).toBe(normalized[0]);
        expect(new Set(entail.asked.map(String)).size).toBe(entail.asked.length);
      }),
      { numRuns: 40 },
    );
  });

  test.each([
    ['only English', 'Die Luft streut das kurze Licht. Es kommt dann von allen Seiten zu uns.'],
    ['at most 6,000 characters', BOUNCE.repeat(100)],
  ])('leaves unassessed what the model cannot read: %s', async (limit, answer) => {
    const entail = scriptedEntailer({});
    const pairs = await refine({ prompt, answers: [SCATTER, answer] }, entail);
    expect(pairs).toMatchObject({ unassessed: [0], limit: expect.stringContaining(limit) });
    expect([pairs.problem, entail.asked]).toEqual([undefined, []]);
  });

  test('leaves two explanations open that share only the question, but not an off-topic reply', async () => {
    const answers = [
      'The sky scatters short waves. Nothing else matters much.',
      'Blue gets bounced around by gases. Your eyes then catch plenty.',
      'Pasta needs salted water. Drain the pot after a while.',
    ];
    const { unassessed, normalized } = await refine({ prompt, answers }, scriptedEntailer({}));
    expect([unassessed, normalized.slice(1)]).toEqual([[0], [1, 1]]);
  });

  test('stops at the most calls, and says so', async () => {
    const word = (number) => `z${number.toString(26).replace(/\d/g, (d) => 'qrstuvwxyz'[d])}`;
    const answers = Array.from({ length: 40 }, (_, at) =>
      [0, 1, 2].map((part) => `It goes north by ${word(at * 3 + part)}.`).join(' '),
    );
    const open = pairsOf(answers).map((_, place) => place);
    const found = { method: 'answer', normalized: open.map(() => 0.5), unassessed: open };
    const entail = scriptedEntailer({});
    const pairs = await refineByMeaning({ prompt, answers }, found, entail, unwatchedTask());
    expect(entail.asked).toHaveLength(MOST_CALLS);
    expect(pairs.limit).toMatch(/stopped after 3,000/);
    expect(pairs.unassessed.length).toBeGreaterThan(0);
    expect(pairs.unassessed.length).toBeLessThan(open.length);
  });

  const ticket = (summary) => JSON.stringify({ team: 'billing', summary });
  const PAID = 'The customer says that the invoice was paid last week.';
  test.each([
    ['The customer says that the invoice was disputed last week.', undefined, 1, [0]],
    ['Somebody would like a call from our sales people soon.', undefined, 0, []],
    ['Somebody would like a call from our sales people soon.', { summary: 'compare' }, 1, []],
  ])('counts the free text %j under the rules %j', async (other, fields, score, conflicts) => {
    const pairs = await refine(
      { prompt: 'Triage this.', answers: [ticket(PAID), ticket(other)], fields },
      scriptedEntailer({ contradicts: [['paid', 'disputed']] }),
    );
    expect(pairs).toMatchObject({ normalized: [score], conflicts, unassessed: [] });
  });
});
