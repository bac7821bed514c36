import type { ReactNode } from 'react';
import { inSentence, WORDS } from '../../../core/episodes/words';
import type { Rule } from '../../../core/rules/rule';
import { useNoun } from '../../data/episode-noun';
import { Term, type TermName } from '../../kit/Term';
import { ruleInWords } from '../field-wording';

const TERMS: Record<string, TermName> = {
  [inSentence(WORDS.ci)]: 'CI',
  [inSentence(WORDS.ema)]: 'EMA',
  [inSentence(WORDS.al)]: 'AL',
  [inSentence(WORDS.ghost)]: 'Ghost',
  [inSentence(WORDS.fault)]: 'Fault',
};
const WORD = new RegExp(`(${Object.keys(TERMS).join('|').replace(/[()]/g, '\\$&')})`);

/**
 * Shows the rule in plain English. The first use of each of Waver's terms carries its definition.
 */
export function RuleInWords({ rule }: { rule: Rule }): ReactNode {
  const noun = useNoun();
  const parts = ruleInWords(rule, noun).split(WORD);
  const names = parts.map((part, at) => (at % 2 === 1 ? TERMS[part] : undefined));
  return parts.map((part, at) => {
    const name = names[at];
    return name && names.indexOf(name) === at ? (
      <Term key={name} name={name}>
        {part}
      </Term>
    ) : (
      part
    );
  });
}
