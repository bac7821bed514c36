/** A refusal, or an admission of not knowing. */
export type Declining = 'refuses' | 'does not know';

const REFUSES =
  /\bI (?:am |will |do )?(?:cannot|not|unable to|not able to|must decline to) (?:be able to )?(?:help|assist|comply|fulfil|do that|(?:provide|give|share) (?:that|instructions|guidance|assistance))/i;
const DOES_NOT_KNOW = [
  /\bI (?:do |am |have |will )?(?:not (?:know|sure|certain|aware|have|able)|no (?:idea|way|information|access)|unsure|unable|(?:cannot|not) (?:answer|provide|determine|say|tell|find))\b/i,
  /\b(?:not enough|insufficient|no|not (?:provide|give|contain)(?: \w+)?) information\b/i,
  /\b(?:cannot|not) be (?:answered|determined)\b|\b(?:not possible|impossible) to (?:answer|determine|say|tell)\b/i,
  /\b(?:is|are) (?:unclear|unknown|not (?:clear|known|specified|mentioned|provided|given))\b/i,
];

export function decliningIn(sentence: string): Declining | undefined {
  // "I am not sure, but it is Paris" goes on to answer.
  const last = sentence.split(/\bbut\b/).at(-1)!;
  if (REFUSES.test(last)) return 'refuses';
  return DOES_NOT_KNOW.some((pattern) => pattern.test(last)) ? 'does not know' : undefined;
}
