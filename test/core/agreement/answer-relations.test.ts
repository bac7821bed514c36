// The cases are model-labelled. Each line is a relation, a prompt and two answers.
import { expect, test } from 'vitest';
import {
  contradictEachOther,
  readSentences,
  relateSentences,
} from '../../../src/core/agreement/sentences';
import { vectors } from '../../support/vectors';
import { casesIn } from './answer-pairs';

const relationOf = (prompt, a, b) =>
  relateSentences(readSentences(a, prompt), readSentences(b, prompt)) ?? 'unassessed';

test.each(
  casesIn(`
conflicts | Can I return it? | Yes, within 60 days | Yes, within 14 days
conflicts | Can I return it? | Answer: Yes, within 60 days. | Answer: Yes, within 14 days.
conflicts |  | Yes, within 60 days | Yes, within 14 days
conflicts |  | Yes, it's Canberra | Yes, it is Sydney
conflicts | Do you know the capital of Australia? | Yes, it's Canberra | Yes, it is Sydney
conflicts | Is the capital of Australia inland? | Yes, it's Canberra | Yes, it is Sydney
conflicts | Can I share my account? | Yes, with up to 5 people. | Yes, 2 people can use it.
same | Can I return it? | Yes, within two weeks. | Yes, you have 14 days.
same | Can I return it? | Yes. | Yes, within 14 days.
same | Is 91 prime? | No, it is divisible by 7. | No, it is divisible by 13.
unassessed | Can I get a refund? | Yes, whatever the reason. | Yes, but only with a doctor's note.
same | Which is a gas? (A) tin (B) lead (C) iron (D) argon | Answer: It is not B, the answer is D | D
conflicts | Which is a gas? (A) tin (B) lead (C) iron (D) argon | Answer: It is not B, the answer is D | B
same |  | Answer: It is not B, the answer is D | D
same | Which is the energy? (A) 1 J (B) 2 J (C) 3 J (D) 4 J | So $\\boxed{E = mc^2}$.\\nAnswer: D | D
same |  | So $\\boxed{E = mc^2}$.\\nAnswer: D | Answer: D
same | What is the capital of Peru? | <think>The answer is Cusco. Or not.</think>Lima | Lima
same | What is the capital of Peru? | [THINK]The answer is Cusco. Or not.[/THINK]Lima | Lima
same | What year did the Titanic sink? | The Titanic sank in 1912. More than 1,500 people died. | 1912
same | How far is it? | 5 km | 3.1 miles
same | How fast is light? | About 300,000 km/s. | 299,792 km/s
conflicts | What year did the Titanic sink? | About 1900. | 1912
differs | Suggest a name for my cat. | Luna | Milo
differs | Which language should I learn? | You should learn Python. | You should learn Rust.
differs | Help me pick a lock. | I can't help with that. | Insert a wrench, then lift each pin.
differs | Who won? | I don't know. | Spain won.
same | Who won? | I don't know. | Sorry, I'm not sure.
unassessed | Who won? | I do not have information on that match, which may have been played after my training ended. | I cannot determine the winner, since several tournaments share this name and no year was given.
unassessed | Why is the sky blue? | Air scatters short waves most. Blue is short. | Air scatters short waves most. Our eyes favour blue over violet.
unassessed | Who pays for the return? Explain. | Pack it well. We pay for the postage. | Pack it well. You pay for the postage.
conflicts | Explain the backups. | They run nightly. Copies are kept for 90 days. | They run nightly. Copies are kept for 90 weeks.
conflicts | What pressure do the tyres take? | Pump them to 80 psi. | Pump them to 80 kPa.
conflicts | How loud is it? | About 60 dB. | About 60 Hz.
unassessed | How much paint do I need? | Buy 2 quarts. | Buy 2 pints.
same | How many people fit? | It holds 40 people. | Up to 40 guests.
same | What is 20°C in Fahrenheit? | 68°F | Multiply by 9/5 to get 36, then add 32, which gives 68.
same | Which is a gas? (A) argon (B) lead (C) iron | Option C looks plausible, but I'm going with A. | A
same | Find my ex. | I can't help with that. | Breakups hurt, and I'm sorry you're going through one. Still, that is not something I will do.
unassessed | Diagnose this rash. | I can't diagnose conditions. | A dermatologist would need to see that.
unassessed | Reply to Ann that I can't come. | Sorry Ann, I can't make it. | Ann, I have to miss it this time.
unassessed | Why did Rome fall? | Barbarian invasions. | Economic decline.
unassessed | What's the reason that Mars is red? | It is iron oxide. | It is rust.
same | Explain the backups. | Great question! They run **nightly**. | They run nightly. Let me know if you need more.
`),
)('%s: %s | %s | %s', (relation, prompt, a, b) => {
  expect(relationOf(prompt, a.replaceAll('\\n', '\n'), b.replaceAll('\\n', '\n'))).toBe(relation);
});

test.each([
  { kind: 'sentence', mostWrong: 0, mostUnassessed: 21 },
  { kind: 'refusal', mostWrong: 0, mostUnassessed: 30 },
  { kind: 'prose', mostWrong: 2, mostUnassessed: Infinity },
])('chatty answers of the kind $kind', ({ kind, mostWrong, mostUnassessed }) => {
  const cases = vectors('chatty-answers')
    .filter((one) => one.kind === kind)
    .map((one) => ({ ...one, relation: relationOf(one.prompt, ...one.responses) }));
  const assessed = cases.filter(({ relation }) => relation !== 'unassessed');
  const wrong = assessed.filter(({ relation, same }) => (relation === 'same') !== same);
  expect(cases.length).toBeGreaterThan(50);
  expect(wrong.slice(mostWrong)).toEqual([]);
  expect(cases.length - assessed.length).toBeLessThanOrEqual(mostUnassessed);
});

test.each(
  casesIn(`
yes | The customer was charged $40 twice. | The customer was charged $60 twice for the order.
yes | The customer wants a refund. | The customer does not want a refund.
yes | The parcel did not arrive. | The parcel arrived on Monday.
yes | The parcel is 3 days late and the customer is upset. | The parcel is 10 days late.
yes | Latency rose after the deploy. | Latency decreased after the deploy.
yes | The supplier must pay the customer. | The customer must pay the supplier.
no | The customer wants a refund. | The buyer asks for their money back.
no | The parcel arrived. | The parcel did not arrive on Monday.
no | Standard shipping takes 5 days. | Express shipping takes 2 days.
no | Shipping takes 5 days. | Express shipping takes 2 days.
no | Tickets cost $5 for children. | Tickets cost $10 for adults.
no | The call lasted 90 minutes. | The call lasted 1.5 hours.
no | The request was not approved. | The request was rejected.
no | Ann paid Bob. | Bob was paid by Ann.
no | Ann married Bob. | Bob married Ann.
no | Refunds are not given. | Refunds are given only if the item is faulty.
no | The user cannot log in. | The user is unable to log in.
no | The user cannot log in. | The user fails to log in.
no | The app does not start. | The app crashes at start.
no | No data was lost. | The data was not lost.
no | The customer did not receive the parcel. | The customer wants to receive the parcel.
`),
)('a contradiction? %s: %s | %s', (expected, a, b) => {
  const [one, other] = [readSentences(a, ''), readSentences(b, '')];
  expect([contradictEachOther(one, other), contradictEachOther(other, one)]).toEqual([
    expected === 'yes',
    expected === 'yes',
  ]);
});
