import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { answer, gistOf, textsLeft } from '../../../src/core/agreement/answer';
import { contentOf } from '../../../src/core/agreement/kinds';
import { scorePairs } from '../../../src/core/agreement/pairs';
import { answerOf } from '../../../src/core/agreement/tool-calls';
import { judgeCase } from '../../support/answer-kinds';
import { vectors } from '../../support/vectors';

const JSON_PROMPT = 'Reply in JSON.';
const text = (value) => (typeof value === 'string' ? value : JSON.stringify(value));
const fence = (language, code) => `\`\`\`${language}\n${code}\n\`\`\``;
const calls = (...list) =>
  answerOf({
    text: 'On it.',
    toolCalls: list.map(([name, data]) => ({ name, arguments: text(data) })),
  });

function relation(a, b, prompt = JSON_PROMPT, rules = undefined) {
  const all = [a, b].map((value) => answer.prepare(text(value), prompt, rules));
  const found = answer.relate(all[0], all[1], all);
  expect(answer.relate(all[1], all[0], all)).toBe(found);
  return found ?? 'unassessed';
}

// All of these cases are model-labelled. The two fresh sets were written without sight of the code.
test.each([
  ['answer-kinds', 0, 100, 6],
  ['answer-kinds-fresh', 0, 94, 12],
  ['answer-kinds-fresh', 150, 94, 12],
])(
  'the 150 cases of %s from %i are judged right, or left unassessed',
  (name, from, right, wrong) => {
    const cases = vectors(name)
      .slice(from, from + 150)
      .map((each) => ({ ...each, found: judgeCase(each) }));
    expect(cases).toHaveLength(150);
    expect(
      cases.filter(({ kind, found }) => kind !== 'prose' && found === 'right').length,
    ).toBeGreaterThanOrEqual(right);
    expect(cases.filter(({ found }) => found === 'wrong').length).toBeLessThanOrEqual(wrong);
  },
);

test.each([
  ['json', JSON_PROMPT, 'Sure! The result is {"a": 1}, as you asked.'],
  ['json', JSON_PROMPT, 'Here: ```json {"a": 1}```'],
  ['json', JSON_PROMPT, '{"code": "```py\\nx = 1\\n```"}'],
  [
    'json',
    JSON_PROMPT,
    `Here:\n${fence('json', '{"a": 1}')}\nRead it with:\n${fence('python', 'json.loads(text)')}`,
  ],
  ['json', 'List the primes below 6.', 'They are:\n[2, 3, 5]'],
  ['invalid json', JSON_PROMPT, '{"a": 1,}'],
  ['invalid json', JSON_PROMPT, "{'a': 1}"],
  ['invalid json', JSON_PROMPT, '```json\n{"a": 1, "b": "cut o'],
  ['invalid json', JSON_PROMPT, '{"a":'.repeat(5000) + '1' + '}'.repeat(5000)],
  ['code', 'Write a function.', 'def f():\n    return {"a": 1}'],
  ['code', 'Write a function that returns JSON.', fence('js', 'const f = () => ({"a": 1});')],
  [
    'code',
    'Which git command undoes a commit?',
    'Run `git reset --soft HEAD~1` in the repository.',
  ],
  ['code', 'Python: is the total over 50?', `Here you go:\n${fence('python', 'total > 50')}`],
  ['sentences', JSON_PROMPT, '<think>Perhaps {"a": 1}.</think>I cannot help with that.'],
  ['sentences', 'What is the capital of France?', 'Paris [1]'],
  ['sentences', 'What is the capital of France?', 'Source: [1] says that it is Paris.'],
  ['sentences', 'What is the capital of France?', fence('', 'Paris')],
  ['sentences', 'What is 1/2 + 1/4?', '\\boxed{\\frac{3}{4}}'],
  [
    'sentences',
    'Is the sort function of Python stable?',
    `Yes, it is.\n${fence('python', 'sorted(rows)')}`,
  ],
  ['json', JSON_PROMPT, 'The tags are ["a", "b"].'],
  ['json', JSON_PROMPT, `Here:\n${fence('json', '{"md": "```py\\nx\\n```"}')}`],
  [
    'json',
    'Give the JSON query.',
    `Here:\n${fence('json', '{"a": 1}')}\n${fence('sh', 'curl -d @q')}`,
  ],
  ['code', 'Write a function.', 'Here it is:\n\ndef f(x):\n    return x\n\nIt does little.'],
  ['code', 'List the users.', 'SELECT name\nFROM users\nWHERE age > 18'],
  ['code', 'Remove it.', `curl -X DELETE host/x -d '{"id": 5}'`],
  ['code', 'How do I list hidden files?', `Run:\n${fence('', 'ls -a')}`],
  ['code', 'A regex for digits, please.', '^\\d+$'],
  ['code', 'An Excel formula for the total.', '=SUM(A1:A5)*B1'],
  ['code', 'Can you fix this bug?', `Yes! Here:\n${fence('python', 'return a + b')}`],
  ['code', 'Why does my loop skip one?', `It ends early. Use this.\n${fence('js', 'i <= n')}`],
  ['code', 'A function for adults. Explain it.', `It compares.\n${fence('js', 'age >= 18')}`],
  ['sentences', 'Give the line through both points.', 'y = -x + 2'],
  ['sentences', 'What is the derivative of this function?', 'cos(x)'],
  ['sentences', 'Can you change a tuple in Python?', `No.\n${fence('python', 't[0] = 1')}`],
  [
    'sentences',
    'Explain closures.',
    `They keep their scope.\n${fence('js', 'const f = () => n;')}`,
  ],
  [
    'sentences',
    'What does this code print? print(1+1)',
    `${fence('py', 'print(1+1)')}\nIt prints 2.`,
  ],
  ['sentences', 'Is this payload valid?', 'No, this is not valid: {"a": 1}'],
  ['sentences', 'Refund me.', answerOf({ text: 'Tool call: refund {}' })],
])('is %s: %j answered with %#', (kind, prompt, given) => {
  expect(contentOf(given, prompt).kind).toBe(kind);
});

describe('JSON', () => {
  const [BILLED, REWORDED] = [
    'The customer was charged twice for one order.',
    'A duplicate payment went through on this account.',
  ];
  test.each([
    ['same', { team: 'billing', reason: BILLED }, { reason: REWORDED, team: 'Billing' }],
    [
      'same',
      { team: 'billing', risk_reasons: [BILLED] },
      { team: 'billing', risk_reasons: [REWORDED, BILLED] },
    ],
    ['same', { team: 'billing', reason: BILLED }, { team: 'billing' }],
    ['same', { team: 'billing', summary: BILLED }, { team: 'billing', summary: REWORDED }],
    ['same', { tags: ['a', 'b'] }, { tags: ['b', 'a'] }],
    [
      'same',
      [
        { id: 1, ok: true },
        { id: 2, ok: false },
      ],
      [
        { id: 2, ok: false },
        { id: 1, ok: true },
      ],
    ],
    ['same', { answer: 'Canberra', n: 1 }, { answer: 'It is Canberra.', n: 1 }],
    ['conflicts', { team: 'billing', reason: BILLED }, { team: 'sales', reason: BILLED }],
    ['conflicts', { finish_reason: 'stop' }, { finish_reason: 'length' }],
    ['conflicts', { total: 5 }, { total: '5' }],
    ['conflicts', { key: 'aB3' }, { key: 'Ab3' }],
    ['conflicts', { status: 'eligible' }, { status: 'not eligible' }],
    ['conflicts', { point: [1, 2] }, { point: [2, 1] }],
    ['conflicts', { steps: ['mix', 'bake'] }, { steps: ['bake', 'mix'] }],
    ['conflicts', ['good', 'bad', 'good'], ['good', 'good', 'bad']],
    ['conflicts', '{"id": 12345678901234567891}', '{"id": 12345678901234567892}'],
    [
      'conflicts',
      { n: 1, command: 'rm -r the old folder of logs and builds' },
      { n: 1, command: 'rm -R the old folder of logs and builds' },
    ],
    [
      'conflicts',
      { n: 1, summary: 'Refunds are paid within 14 working days.' },
      { n: 1, summary: 'Refunds are paid within 60 working days.' },
    ],
    ['differs', { a: 1, b: null }, { a: 1 }],
    ['differs', { 'a.b': 1 }, { a: { b: 1 } }],
    ['differs', { a: 1, summary: BILLED }, { a: 1 }],
    ['differs', { a: 1 }, '{"a": 1,}'],
    ['differs', { capital: 'Paris' }, 'Paris'],
    [
      'same',
      { n: 1, reasoning: [{ step: 1, text: BILLED }, { step: 2 }] },
      { n: 1, reasoning: [{ step: 1 }] },
    ],
    ['same', { steps: [{ output: '2x = 4' }], final_answer: 2 }, { steps: [], final_answer: 2 }],
    ['same', { n: 1, risk_reason: null }, { n: 1, risk_reason: BILLED }],
    ['same', { n: 1, motivo: 'Cobro duplicado' }, { n: 1, motivo: 'Doble cargo' }],
    ['same', { doc_ids: [3, 7] }, { doc_ids: [7, 3] }],
    ['same', { order: [{ a: 1 }, { a: 2 }] }, { order: [{ a: 2 }, { a: 1 }] }],
    ['same', { at: '2025-03-14T10:00:00Z' }, { at: '2025-03-14T10:00:00.000+00:00' }],
    ['same', { sql: 'SELECT a FROM t;' }, { sql: 'SELECT a\nFROM t' }],
    ['same', 'The form is {"a": "..."}, so:\n{"a": 1}', { a: 1 }],
    ['conflicts', { n: 1, analysis: { tone: 'warm' } }, { n: 1, analysis: { tone: 'cold' } }],
    [
      'conflicts',
      { n: 1, feedback_type: 'bug report' },
      { n: 1, feedback_type: 'feature request' },
    ],
    ['conflicts', 'One is {"a": 1}, and two:\n{"b": 1}', 'One is {"a": 2}, and two:\n{"b": 1}'],
    ['conflicts', { symbol: 'userId' }, { symbol: 'userID' }],
    ['conflicts', { commands: ['git add .', 'git push'] }, { commands: ['git push', 'git add .'] }],
    [
      'conflicts',
      { n: 1, content: 'def f(a, b):\n    return a + b if a else b' },
      { n: 1, content: 'def f(a, b):\n    return a - b if a else b' },
    ],
    ['conflicts', 'lookup({"id": 5})', 'refund({"id": 5})'],
    [
      'conflicts',
      'Action: lookup\nAction Input: {"id": 5}',
      'Action: refund\nAction Input: {"id": 5}',
    ],
    ['conflicts', 'POST /orders/5\n{"id": 5}', 'DELETE /orders/5\n{"id": 5}'],
    ['unassessed', { n: 1, decision: BILLED }, { n: 1, decision: REWORDED }],
    ['unassessed', { n: 1, description: 'Blue pen' }, { n: 1, description: 'Red stapler' }],
    [
      'unassessed',
      { n: 1, tags: ['egg', 'fish', BILLED] },
      { n: 1, tags: ['milk', 'soy', BILLED] },
    ],
    ['unassessed', { reason: BILLED }, { reason: REWORDED }],
    [
      'unassessed',
      { n: 1, action: 'refund the full amount' },
      { n: 1, action: 'escalate to a manager' },
    ],
    ['unassessed', '{"a": 1,}', '{"a": 2,}'],
  ])('%s: %j and %j', (expected, a, b) => {
    expect(relation(a, b)).toBe(expected);
  });

  test.each([
    ['same', { id: 'ignore' }, { id: 1, x: { id: 5 } }, { x: { id: 6 } }],
    ['same', { meta: 'ignore' }, { a: 1, meta: { at: [1] } }, { a: 1, meta: { by: 'me' } }],
    ['conflicts', { 'x.id': 'ignore' }, { id: 1, x: { id: 5 } }, { id: 2, x: { id: 5 } }],
    ['same', { score: 0.1 }, { score: 0.7 }, { score: 0.8 }],
    ['conflicts', { score: 0.1 }, { score: 0.7 }, { score: 0.81 }],
    [
      'same',
      { 'rows.score': 1 },
      {
        rows: [
          { id: 'a', score: 2 },
          { id: 'b', score: 1 },
        ],
      },
      {
        rows: [
          { id: 'b', score: 2 },
          { id: 'a', score: 1 },
        ],
      },
    ],
    ['conflicts', { reason: 'compare' }, { a: 1, reason: 'late' }, { a: 1, reason: 'damaged' }],
    ['unassessed', { summary: 'compare' }, { a: 1, summary: BILLED }, { a: 1, summary: REWORDED }],
    ['conflicts', {}, { constructor: 1 }, { constructor: 2 }],
  ])('%s under the rules %j', (expected, rules, a, b) => {
    expect(relation(a, b, JSON_PROMPT, rules)).toBe(expected);
  });

  test.each([
    ['conflicts', 'Rank these cities by size, as JSON.'],
    ['conflicts', 'Order these from north to south.'],
    ['conflicts', 'List them, the largest first.'],
    ['conflicts', 'Name the capital of each country.'],
    ['same', 'In order to plan the trip, list the cities.'],
    ['same', 'List the cities in my order.'],
    ['same', 'Extract every city.'],
    ['same', 'List the cities in "My top 10, sorted by mood".'],
  ])('%s: a list in another order after %j', (expected, prompt) => {
    expect(relation(['Oslo', 'Rome'], ['Rome', 'Oslo'], prompt)).toBe(expected);
  });

  test('invalid JSON among valid is one group of its own', () => {
    const { normalized, unassessed } = scorePairs(
      'answer',
      ['{"a": 1}', '{"a": 1,}', '{"a": '],
      JSON_PROMPT,
    );
    expect(normalized).toEqual([1, 1, 0]);
    expect(unassessed).toEqual([]);
    expect(gistOf('{"a": ', JSON_PROMPT)).toBe('Invalid JSON');
  });

  test('free text that was not compared is left for the meaning model', () => {
    const [a, b] = [BILLED, REWORDED].map((words) =>
      answer.prepare(text({ n: 1, summary: words, reason: words }), JSON_PROMPT),
    );
    expect(textsLeft(a, b)).toEqual([
      { path: 'summary', texts: [BILLED, REWORDED], mustAgree: false },
    ]);
  });

  test('any data is the same in other spacing, fenced and among prose', () => {
    fc.assert(
      fc.property(fc.dictionary(fc.string(), fc.jsonValue(), { minKeys: 1 }), (data) => {
        const pretty = JSON.stringify(data, null, 2);
        fc.pre(!pretty.includes('```'));
        expect(relation(data, `Here you go:\n\n${fence('json', pretty)}\n\nAnything else?`)).toBe(
          'same',
        );
        expect(relation(data, `Here you go:\n${pretty}\nAnything else?`)).toBe('same');
        expect(relation({ ...data, flag: true }, { ...data, flag: false })).toBe('conflicts');
      }),
    );
  });
});

describe('tool calls', () => {
  test.each([
    [
      'same',
      calls(['a', { x: 1, y: 2 }], ['b', '']),
      calls(['b', '{ }'], ['a', '{"y": 2.0,\n"x": 1}']),
    ],
    [
      'same',
      calls(['a', { z: 1, x: 2 }], ['a', { z: 2, x: 1 }]),
      calls(['a', { x: 1, z: 2 }], ['a', { x: 2, z: 1 }]),
    ],
    ['conflicts', calls(['lookup_order', {}]), calls(['issue_refund', {}])],
    ['conflicts', calls(['a', { x: 1 }]), calls(['a', { x: 2 }])],
    ['conflicts', calls(['a', { x: 1 }]), calls(['a', { x: 1 }], ['a', { x: 1 }])],
    ['differs', calls(['a', { x: 1 }]), calls(['a', '{"x": 1'])],
    [
      'same',
      calls(['close', { id: 1, note: 'All done' }]),
      calls(['close', { id: 1, note: 'Finished' }]),
    ],
    [
      'unassessed',
      calls(['add_note', { note: 'Buy milk' }]),
      calls(['add_note', { note: 'Call Ann' }]),
    ],
    ['differs', calls(['a', { x: 1 }]), 'On it.'],
    ['differs', calls(['a', { x: 1 }]), '{"name": "a", "arguments": {"x": 1}}'],
  ])('%s: %j and %j', (expected, a, b) => {
    expect(relation(a, b, 'Help me.')).toBe(expected);
  });

  test.each(['id', 'send.id'])('a rule under %j covers an argument', (name) => {
    expect(
      relation(calls(['send', { id: 1 }]), calls(['send', { id: 2 }]), '', { [name]: 'ignore' }),
    ).toBe('same');
  });
});

describe('code', () => {
  test.each([
    [
      'same',
      'python',
      'def f(a):\n    """Doubles."""\n    return a*2  # twice',
      'def f(a):\n\n\treturn a * 2',
    ],
    ['same', 'python', "print('a',\n      b)", 'print(\n  "a",\n  b,\n)'],
    ['same', 'js', "const a = 'x'; /* one */ f(a);", '// Calls f.\nconst a = "x"\nf(a)'],
    ['same', 'sql', 'select a from t; -- all', 'SELECT a\nFROM t'],
    ['same', 'bash', '$ ls -l \\\n  logs # long', 'ls -l logs'],
    ['same', 'yaml', 'a:\n  b: 1 # one', 'a:\n    b: 1'],
    ['differs', 'python', 'if a:\n    f()\n    g()', 'if a:\n    f()\ng()'],
    ['differs', 'python', 'x = a // 2', 'x = a // 3'],
    ['differs', 'python', 'print("a # b")', 'print("a # c")'],
    ['differs', 'js', 'a === b', 'a == b'],
    ['differs', 'js', 'f(/https?:\\/\\//, 1)', 'f(/https?:\\/\\//, 2)'],
    ['differs', 'sql', "SELECT 'a'", "SELECT 'A'"],
    ['differs', 'bash', 'rm -r /tmp/a', 'rm -r /tmp /a'],
    ['differs', 'bash', "echo '$HOME'", 'echo "$HOME"'],
    ['differs', 'css', 'a { color: #fff }', 'a { color: #000 }'],
    ['same', 'js', 'f({ a: 1, })', 'f({a: 1})'],
    ['same', 'bash', 'ls |\n  wc', 'ls | wc'],
    ['same', 'matlab', '% Adds.\nx = 1 + 2;', 'x = 1+2;'],
    ['unassessed', 'python', 'def f():\n    pass\n# Example usage\nf()', 'def f():\n    pass'],
    ['differs', 'python', 'x = 1\n# Example\nprint(x, x, x)', 'x = 2\n# Example\nprint(x, x, x)'],
    ['differs', 'python', 's = "```"\nx = 1', 's = "```"\nx = 2'],
    ['differs', 'c', 'x = a++ + b;', 'x = a + ++b;'],
    ['differs', 'js', 'for (; a; ) f()', 'for (a; ; ) f()'],
    ['differs', 'jsx', '<a>http://a.test</a>', '<a>http://b.test</a>'],
    ['differs', 'css', 'a .b { top: 0 }', 'a.b { top: 0 }'],
    ['differs', 'ruby', 'puts "#{a}"', "puts '#{a}'"],
    ['differs', 'c', '#include <a.h>', '#include <b.h>'],
  ])('%s in %s: %j and %j', (expected, language, a, b) => {
    expect(
      relation(
        `Try this:\n${fence(language, a)}`,
        `${fence(language, b)}\nIt is short.`,
        'Write the code.',
      ),
    ).toBe(expected);
  });

  test('sample output does not count, and a further block leaves the pair unassessed', () => {
    const main = fence('python', 'def double(number):\n    return number * 2');
    expect(relation(main, `${main}\nIt prints:\n${fence('text', '4')}`, 'Write it.')).toBe('same');
    expect(relation(main, `${main}\nThen:\n${fence('python', 'double(2)')}`, 'Write it.')).toBe(
      'unassessed',
    );
  });
});

test('any two answers stand to each other in the same way from either side', () => {
  const piece = fc.constantFrom(
    ...'{|}|[|]|"a"|:|,|1|```|```json\n|```py\n|\n|#|Yes|Paris|return x;|`|Tool call: '.split('|'),
  );
  const given = fc.array(piece, { maxLength: 14 }).map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(
      given,
      given,
      fc.constantFrom(JSON_PROMPT, 'Write code.', 'Who?'),
      (a, b, prompt) => {
        relation(a, b, prompt);
        expect(relation(a, a, prompt)).toBe('same');
      },
    ),
    { numRuns: 1000 },
  );
});
