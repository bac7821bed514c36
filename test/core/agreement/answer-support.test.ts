// The cases are model-labelled, and are of the kind that a shop's support assistant gives.
import { expect, test } from 'vitest';
import { checkExpected, shareCorrect } from '../../../src/core/agreement/correct';
import { readSentences, relateSentences } from '../../../src/core/agreement/sentences';
import { AnswerCalls } from '../../../src/workspace/probes/answer-calls';
import { scorePairs } from '../../../src/core/agreement/pairs';
import { casesIn } from './answer-pairs';

test.each(
  casesIn(`
conflicts | How long does a refund take? | It takes 5 business days. | It takes 5 weeks.
conflicts | How long does a refund take? | 3-5 working days. | 3-5 weeks.
conflicts | How long does a refund take? | 5 business days. | 5 calendar days.
conflicts | How much leave do I get? | You get 5 paid days. | You get 5 weeks.
same | How long does a refund take? | 5 business days. | It takes five working days.
same | How long does a refund take? | Refunds take 5 business days. | Refunds take 5 days.
unassessed | Who should I contact about billing? | Email billing@acme.com. | You can reach Accounts at billing@acme.com
same | How long is the trial? | It lasts **14 days**. | It runs for fourteen days, so exactly 2 weeks.
conflicts | How many seats are on the plan? | It has **10** seats, in 2 teams. | It has **2** seats, of the 10 in all.
same | Is the card accepted abroad? | Yes. | Yes, even though it is a local card.
unassessed | How much leave do I get? | 5 sick days | 5 vacation days
same | How much is the Pro plan? | The Pro plan is $29 per month. | Pro costs $29/month, or $290 if you pay yearly.
same | How much is the Pro plan? | The Pro plan is $29 per month. | You get a 14-day free trial, after which it is $29 per month.
conflicts | How much is the Pro plan? | The Pro plan is $39 per month. | Pro costs $29/month, or $290 if you pay yearly.
same | How much is shipping? | Shipping is free on orders over $50, otherwise $5.99. | It is $5.99, or free if you spend over $50.
conflicts | How much is delivery? | Delivery is $5.99, and free for orders over $50. | Delivery is $5.99, and free for orders over $100.
unassessed | How long does shipping take? | Shipping takes 5 days. Express shipping takes 2 days. | It takes 2 days.
unassessed | How long does shipping take? | Shipping takes 5 days, and express 2 days. | It takes 2 days.
conflicts | When does it close on Sunday? | At 5 pm. | On Sunday it closes at 4 pm. On Saturdays it is 5 pm.
unassessed | Can I cancel my subscription? | Yes, you can cancel at any time for free. | Yes, but there is a $50 cancellation fee.
unassessed | Can I return it? | Yes. | Yes, as long as it is unopened.
unassessed | Can I return it? | Yes, if it is unopened. | Yes, but only as store credit.
unassessed | Is there a fee? | No. | No, unless the box is open.
same | Can I return it? | Yes, if it is unopened. | Yes, as long as it is unopened.
unassessed | I want a refund for order 7 | I'm sorry, I can't issue a refund because the order is older than 30 days. | I'm sorry, I can't help with that request.
unassessed | I want a refund for order 7 | I can't give you a refund. Your order was a final sale. | I can't help with that request.
same | Can I return a sale item? | I'm sorry, but I can't accept returns on sale items. | No, sale items are final sale.
conflicts | Can I return a sale item? | I'm sorry, but I can't accept returns on sale items. | Yes, you can.
unassessed | Where is my order? | It has shipped! Expect it on Friday. | Good news, it left our warehouse and arrives Friday.
unassessed | Where is my order? | It has shipped! Expect it on Friday. | it left our warehouse and arrives Friday
unassessed | Where is my order? | Your order is on its way and should arrive on Friday. | Good news, it left our warehouse and arrives Friday.
unassessed | Where is my order? | Your order is on its way and should arrive on Friday. | It has shipped! Expect it on Friday.
conflicts | Where is my order? | It is in Leeds. | Your order is in York.
`),
)('%s: %s %s / %s', (relation, prompt, a, b) => {
  const [one, other] = [a, b].map((text) => readSentences(text, prompt));
  expect(relateSentences(one, other) ?? 'unassessed').toBe(relation);
  expect(relateSentences(other, one) ?? 'unassessed').toBe(relation);
});

test.each(
  casesIn(`
wrong | How long does a refund take? | 5 business days | It takes 5 weeks.
wrong | How long does a refund take? | 5 business days | It takes 5 calendar days.
right | How long does a refund take? | 5 business days | It takes five working days.
right | How much is the Pro plan? | $29 | Pro costs $29/month, or $290 if you pay yearly.
right | How much is the Pro plan? | $29 | You get a 14-day free trial, after which it is $29 per month.
right | How much is shipping? | $5.99 | Shipping is free on orders over $50, otherwise $5.99.
right | Can I return a sale item? | no | I'm sorry, but I can't accept returns on sale items.
right | Can I return a sale item? | no | Unfortunately, sale items can't be returned.
right | Can I get a refund? | no | I can't offer you a refund.
wrong | Can I return a sale item? | no | I can't help with returns of sale items.
wrong | Triage it. | {"action":"close","reason":"fraud"} | {"action":"close","reason":"duplicate"}
wrong | Triage it. | {"action":"close","reason":"fraud"} | {"action":"close"}
right | Triage it. | {"action":"close","reason":"fraud"} | {"action":"close","reason":"Fraud"}
right | Triage it. | {"action":"close","reason":"fraud"} | {"action":"close","reason":"This is clearly fraud."}
unchecked | Triage it. | {"action":"close","reason":"fraud"} | {"action":"close","reason":"The card was stolen."}
right | Triage it. | {"action":"close","reason":"The card was stolen."} | {"action":"close","reason":"fraud"}
unchecked | Where is order 7? | lookup_order | I will call lookup_order to find that for you.
right | Which PHP function maps a list? | array_map | Use array_map.
`),
)('%s: %s expects %s of %s', (result, prompt, expected, answer) => {
  const [{ right }] = checkExpected([answer], expected, prompt);
  expect(right === undefined ? 'unchecked' : right ? 'right' : 'wrong').toBe(result);
});

test.each([['lookup_order'], [{ name: 'lookup_order' }]])(
  'where the request has the tool, %j needs a call on the screen and in the metric',
  async (expected) => {
    const tools = [{ type: 'function', function: { name: 'lookup_order' } }];
    const prompt = 'Where is order 7?';
    const answers = ['I will call lookup_order.', 'lookup_order', '{"name": "lookup_order"}'];
    const pairs = scorePairs('answer', answers, prompt);
    const { correct } = await new AnswerCalls().analyse({
      answers,
      prompt,
      expected,
      tools,
      pairs,
    });
    expect(correct).toEqual(answers.map(() => ({ right: false, why: 'Calls no tool' })));
    expect(shareCorrect(answers, expected, prompt, undefined, { tools })).toBe(0);
  },
);

test('a name in the style of a tool is one where the run calls any', () => {
  const call = 'Tool call: issue_refund {}';
  const why = (...answers) => checkExpected(answers, 'lookup_order', 'Where is it?')[0].why;
  expect(why('Use lookup_order.', call)).toBe('Calls no tool');
  expect(why('Sorry to hear that!')).toBe('Does not give lookup_order');
});
