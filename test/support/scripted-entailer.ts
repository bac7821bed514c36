/**
 * A stand-in for the entailment model. A rule is two pieces of text, and holds if the premise has
 * one and the hypothesis the other. All else is neutral. `asked` lists the calls.
 */
export function scriptedEntailer({ entails = [], contradicts = [] }) {
  const asked = [];
  const entail = async (premise, hypothesis) => {
    asked.push([premise, hypothesis]);
    const has = (text, piece) => text.toLowerCase().includes(piece.toLowerCase());
    const holds = ([a, b]) =>
      (has(premise, a) && has(hypothesis, b)) || (has(premise, b) && has(hypothesis, a));
    const label = entails.some(holds)
      ? 'entails'
      : contradicts.some(holds)
        ? 'contradicts'
        : 'neutral';
    return { entails: 0, contradicts: 0, neutral: 0, [label]: 1 };
  };
  return Object.assign(entail, { asked });
}
