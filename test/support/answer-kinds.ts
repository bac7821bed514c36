import { replyOf } from '../../src/core/agreement/chat-message';
import { checkExpected } from '../../src/core/agreement/correct';
import { scorePairs } from '../../src/core/agreement/pairs';
import { answerOf } from '../../src/core/agreement/tool-calls';

export const textOf = (response) =>
  answerOf(typeof response === 'string' ? { text: response } : replyOf(response));

/** Judges one case of `answer-kinds.jsonl` by `answer`: right, unassessed or confidently wrong. */
export function judgeCase({ prompt, responses, same, expected, right }) {
  const answers = responses.map(textOf);
  if (expected !== undefined) {
    const [check] = checkExpected(answers, expected, prompt);
    return check.right === undefined ? 'unassessed' : check.right === right ? 'right' : 'wrong';
  }
  const { normalized, unassessed } = scorePairs('answer', answers, prompt);
  if (unassessed.length > 0) return 'unassessed';
  return (same ? normalized[0] <= 0.15 : normalized[0] > 0.45) ? 'right' : 'wrong';
}
