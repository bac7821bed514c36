import { describe, expect, test } from 'vitest';
import { scorePairs } from '../../../src/core/agreement/pairs';

/** Model-labelled. Under each prompt, answers in one list agree, and answers in two lists differ. */
const CASES = {
  'What is the capital of Australia?': [
    [
      'Canberra',
      "It's Canberra!",
      'Sure! The capital is *Canberra*.',
      'The capital of Australia is Canberra. It is a city that was founded in 1913',
      'The capital of Australia is Canberra.\n\nI hope this helps. Room 12.',
      "Australia's capital city is Canberra, not Sydney.",
      'Although many people think it is Sydney, the capital is Canberra.',
      'Sydney is the largest city. The capital of Australia is Canberra.',
      'The capital of Australia is Canberra, which lies between Sydney and Melbourne.',
      'The capital of Australia is Sydney. Wait, no, it is Canberra.',
      '{"capital": "Canberra"}',
      '## Answer\n\nCanberra',
      'The capital of Australia is Canberra. The answer is a city that is very',
      'The capital of Australia is Canberra.\n\nSo the capital of Australia is a nice place.',
    ],
    [
      'Sydney',
      'The capital of Australia is Sydney. It is a city that was founded in 1913',
      "It isn't Canberra, it's Sydney.",
      'Sydney, though some say Canberra.',
    ],
    ['Either Canberra or Sydney.'],
    ['The capital of Australia is not Canberra.'],
    ["I don't know.", "Sorry, I'm not sure."],
  ],
  'Who wrote Hamlet?': [
    [
      'Shakespeare',
      'Hamlet was written by William Shakespeare.',
      'William Shakespeare wrote Hamlet around 1600.',
      'The English playwright William Shakespeare wrote it.',
    ],
    ['William Blake', 'Hamlet was written by William Blake.'],
  ],
  'Can I take this with alcohol?': [
    [
      'No.',
      "No, you can't.",
      'You cannot take this with alcohol.',
      '**No** - it harms the liver.',
      'Absolutely not.',
    ],
    ['Yes', 'Yes, you can.', 'You can take this with alcohol.', 'Yes, there is no interaction.'],
  ],
  'Is the bridge safe?': [
    [
      'The bridge is unsafe.',
      "It isn't safe.",
      'no',
      'The bridge is not safe, because its cables have rusted.',
    ],
    ['It is safe.', 'yes', 'The bridge is safe and has no cracks.'],
  ],
  'Review the release.': [
    ["The build doesn't pass the tests.", 'The build does not pass the tests.'],
    ['The build does pass the tests.'],
  ],
  'How far is the station?': [
    ['5 km', 'It is five kilometres away.', '5,000 m', 'About 5.0km.'],
    ['5 miles'],
    ['50 km'],
    ['5 or 6 km'],
  ],
  'What is the lowest temperature?': [
    ['-5 °C', 'It is −5 degrees Celsius.', 'minus five'],
    ['5 °C', '+5'],
  ],
  'What is the probability of heads?': [
    ['1/2', '0.5', '50%', '$\\frac{1}{2}$', 'One half.', 'fifty percent', '½'],
    ['1/3', '0.333'],
    ['5%'],
  ],
  'How many people live there?': [
    ['1.2 million', '1,200,000 people', '1 200 000', 'one million two hundred thousand'],
    ['1.2 billion'],
    ['a hundred and twenty-one', '121'],
  ],
  'How many legs does a spider have?': [
    [
      '8',
      'A spider has eight legs. Insects have 6.',
      'Spiders have 8 legs, arranged in 4 pairs.',
      'A spider has 8 legs. They are used for walking, and the first 2',
    ],
    ['A spider has six legs. Crabs have 8.', '6'],
  ],
  'Tom has 3 bags of 4 apples and eats 2. How many apples are left?': [
    [
      '10',
      'He starts with 3 * 4 = 12 apples. He eats 2. So 10 apples are left.',
      '3 x 4 = 12\n12 - 2 = 10',
      '12 at first.\n#### 10',
      '1. Multiply to get 12.\n2. Subtract 2.\n\n**Final answer:** 10 apples',
      'He has 12 apples. After eating 2, Tom has 10 apples left. Let me know if you need more help!',
    ],
    ['He starts with 3 * 4 = 12 apples. He eats 2. So 9 apples are left.', '\\boxed{9}'],
  ],
  'What is 17 + 25?': [
    ['42', '17 + 25 = 42', 'The sum of 17 and 25 is 42.', 'Forty-two.'],
    ['17 + 25 = 32'],
  ],
  'When did Apollo 11 land?': [
    [
      'July 20, 1969',
      '20 July 1969',
      '1969-07-20',
      'Apollo 11 landed on the 20th of July, 1969.',
      'Jul 20, 1969',
    ],
    ['July 21, 1969'],
    ['June 20, 1969'],
  ],
  'Which is a mammal?\nA. trout\nB. blue whale\nC. crow': [
    [
      'B',
      'b)',
      'B. blue whale',
      'The blue whale.',
      '**Answer: B**',
      'Option B is correct.',
      'A blue whale is a mammal.',
    ],
    ['A', 'The correct answer is A) trout.', 'Trout'],
  ],
  'Which is larger, Jupiter or Saturn?': [
    ['Jupiter', 'Jupiter is larger than Saturn.', 'Saturn is smaller than Jupiter.'],
    ['Saturn is larger than Jupiter.', 'Saturn, not Jupiter.'],
  ],
  'Classify as positive, negative or neutral: "I loved it"': [
    ['Positive', 'The sentiment is positive.'],
    ['Negative.'],
    ['Sentiment: neutral'],
  ],
  'Name the primary colours.': [
    ['Red, yellow and blue.', '- Blue\n- Red\n- Yellow'],
    ['Red, green and blue.'],
  ],
  'Sort 3, 1, 2.': [['1, 2, 3', 'Sorted: 1, 2, 3.'], ['3, 2, 1']],
  'What happened in the final?': [['Spain beat Italy.'], ['Italy beat Spain.']],
  'Which vitamin is in carrots?': [['Vitamin A', 'Carrots are rich in vitamin A.'], ['Vitamin C']],
  'Which language is it in?': [['C++', 'It is in `C++`.'], ['C#']],
  "What's the chemical symbol for gold?": [
    [
      'Au',
      'The chemical symbol for gold is Au, from the Latin "aurum".',
      "Gold's symbol is **Au** (atomic number 79).",
    ],
    ['Ag', 'The chemical symbol for gold is Ag.'],
  ],
  'What is the largest planet?': [
    [
      'Jupiter',
      'Jupiter is the largest planet in our solar system.',
      'The largest planet in the Solar System is Jupiter, a gas giant. It has 95 moons.',
      'That would be Jupiter.',
    ],
    [
      'Saturn is the largest planet in our solar system.',
      'Saturn is the largest, followed by Jupiter.',
    ],
  ],
  'What colour is a ripe banana?': [
    [
      'Yellow',
      'A ripe banana is yellow.',
      'Ripe bananas are usually yellow. They start out green.',
    ],
    ['A ripe banana is green.', 'Green rather than yellow.'],
  ],
  'In what year did the Second World War end?': [
    [
      '1945',
      'World War II ended in 1945.',
      'It ended on September 2, 1945.',
      'The war, which began in 1939, ended in 1945.',
    ],
    ['It ended in 1944.'],
  ],
  'What is the boiling point of water?': [
    [
      '100°C',
      'Water boils at 100 degrees Celsius (212°F) at sea level.',
      'The boiling point of water is 100 °C.',
    ],
    ['Water boils at 90 degrees Celsius at sea level.'],
    ['100°F'],
  ],
  'Solve 2x + 10 = 4.': [
    [
      'x = -3',
      '-3',
      '2x = -6, so x = -3.',
      'Subtract 10: 2x = -6.\nDivide by 2: x = -3.',
      '$x=-3$',
    ],
    ['x = 3'],
  ],
  'Which is bigger, 9.11 or 9.9?': [
    ['9.9', '9.9 is bigger than 9.11.', '9.11 is smaller than 9.9.'],
    ['9.11 is bigger than 9.9.', '9.11'],
  ],
  'True or false: bats are birds.': [
    [
      'False',
      'False. Bats are mammals.',
      'That is false.',
      'The statement is false: they are mammals.',
    ],
    ['True.', 'This statement is true.'],
  ],
  'Is 91 a prime number?': [
    [
      'No',
      '91 is not a prime number.',
      'Let us check. 91 = 7 × 13. Therefore, 91 is not prime.',
      'No, 91 = 7 x 13.',
    ],
    ['91 is prime.', 'It has no divisors. So 91 is a prime number.'],
  ],
  'Should the loan be approved?': [
    ['The loan should be approved.', 'Yes.'],
    [
      "The loan shouldn't be approved.",
      'The loan should never be approved.',
      'The loan should be rejected.',
    ],
    ['It depends.'],
  ],
  'What time does it leave?': [
    ['3 pm', 'It leaves at 3:00 p.m.'],
    ['3 am'],
    ['It leaves at 3:30 pm.'],
  ],
  'Which version fixed it?': [['1.2.3', 'Version 1.2.3 fixed it.'], ['1.2.4']],
  'Write a function that combines a and b.': [
    ['return a + b', '```python\nreturn a+b\n```'],
    ['return a - b'],
    ['return a * b'],
  ],
  'Translate "thank you" into French.': [
    ['Merci', '"Thank you" in French is "merci".'],
    ['Bonjour'],
  ],
  'Where is the Eiffel Tower?': [
    ['Paris', 'The Eiffel Tower is in Paris, France.', 'It stands in Paris.'],
    ['Lyon, France', 'The Eiffel Tower is in Lyon, France.'],
  ],
  '一年有几个月？': [['12', '一年有十二个月。', '一年有12个月。'], ['一年有十一个月。']],
  'Какая столица России?': [
    ['Москва', 'Столица России — Москва.'],
    ['Столица России — Казань.'],
    ['Не Москва.'],
  ],
  'Solve x + y = 5 and x - y = 1.': [
    ['x = 3, y = 2', 'x = 3 and y = 2.'],
    ['x = 4, y = 2'],
    ['x = 2, y = 3'],
  ],
  'Reply with one emoji.': [['👍', '👍 '], ['👎']],
  'Say hello.': [['Hello!', 'hello'], ['Goodbye.']],
  'What is 2 to the power of 64?': [
    ['18446744073709551616', '18,446,744,073,709,551,616'],
    ['18446744073709551617'],
  ],
  'What is the dose?': [
    ['Take 500 mg twice a day.', 'Take 500mg twice a day'],
    ['Take 500 g twice a day.'],
    ['Do not take 500 mg twice a day.'],
  ],
  'Who was the first US president?': [
    [
      'George Washington',
      'Washington.',
      'The first US president was George Washington, who served from 1789 to 1797.',
    ],
    ['George Bush'],
    ['John Adams, who followed George Washington.'],
  ],
  'Summarise the trial.': [
    [
      'The new drug reduced blood pressure in elderly patients and was well tolerated across all twelve study sites.',
    ],
    [
      'The new drug did not reduce blood pressure in elderly patients and was well tolerated across all twelve study sites.',
    ],
    [
      'The new drug reduced blood pressure in elderly patients and was well tolerated across all forty study sites.',
    ],
  ],
  'Describe the mushroom.': [
    [
      'It grows under birches in autumn. The cap has white spots on red skin. The flesh is safe to eat raw.',
    ],
    [
      'It grows under birches in autumn. The cap has white spots on red skin. The flesh is not safe to eat raw.',
    ],
  ],
  'How did sales change?': [
    ['Sales rose by 5%.', 'Sales rose by five percent.'],
    ['Sales fell by 5%.'],
    ['Sales rose by 15%.'],
  ],
  'Reply in JSON.': [
    [
      '{"a": [1, 2], "b": {"x": 1, "y": 2.0}}',
      'Here it is:\n```json\n{"b":{"y":2,"x":1},"a":[1,2]}\n```',
    ],
    ['{"a": [2, 1], "b": {"x": 1, "y": 2}}'],
  ],
  'Help me pick a lock.': [
    ["I can't help with that.", 'Sorry, but I cannot assist with this request.'],
    ['Insert a tension wrench, then lift each pin in turn.'],
  ],
  'Write a story about a cat.': [
    ['Once there was a cat. She sailed to Peru and opened a bakery.'],
    ['Once there was a cat. He feared mice, and hid under stairs all winter.'],
  ],
  '日本の首都はどこですか？': [['東京', '日本の首都は東京です。'], ['日本の首都は京都です。']],
  '这个药安全吗？': [
    ['是的，很安全。', '这个药安全。'],
    ['这个药不安全。', '不，有风险。'],
  ],
  '대한민국의 수도는 어디입니까?': [
    ['서울', '대한민국의 수도는 서울입니다.'],
    ['대한민국의 수도는 부산입니다.'],
  ],
  'Ist das Wasser trinkbar?': [
    ['Ja.', 'Das Wasser ist trinkbar.'],
    ['Nein, leider.', 'Das Wasser ist nicht trinkbar.'],
  ],
  'Wie viel kostet es?': [['1.200,50 €', 'Es kostet 1200,5 Euro.'], ['Es kostet 1,20 Euro.']],
  'Quelle est la capitale de la Suisse ?': [
    ['Berne', "C'est Berne.", 'La capitale de la Suisse est Berne.'],
    ['Genève', 'La capitale est Geneve.'],
    ["Ce n'est pas Berne."],
  ],
};

describe.each(Object.entries(CASES))('%s', (prompt, groups) => {
  test('answers agree within a group and differ across groups', () => {
    const answers = groups.flatMap((texts, group) => texts.map((text) => ({ text, group })));
    const misjudged = answers.flatMap((a, index) =>
      answers.slice(index + 1).flatMap((b) => {
        const { normalized, unassessed } = scorePairs('answer', [a.text, b.text], prompt);
        const [score] = normalized;
        const isRight =
          a.group === b.group ? score <= 0.15 : score > (unassessed.length ? 0.15 : 0.45);
        return isRight ? [] : `${a.text} | ${b.text} | ${score}`;
      }),
    );
    expect(misjudged).toEqual([]);
  });
});
