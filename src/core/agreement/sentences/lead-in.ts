import type { Question } from './question';
import type { Statement } from './statement';
import { wordsOf } from './words';

const SOURCE = String.raw`according to|based (?:on|upon)|compared (?:to|with)|as (?:of|per|far as|an AI|a language model|(?:I|we|you) \w+)|from (?:what|the (?:text|passage|context|information))|to (?:the best of )?my|in (?:my|general|short|fact|summary|conclusion|this (?:case|context))`;
const SOURCE_FIRST = new RegExp(
  String.raw`^(?:${SOURCE})\b(?:[^,]|, ?(?=\d{3})){0,80}?, (?!\d{4}\b)(?=\S)`,
  'i',
);
const LABEL_FIRST =
  /^(?:result|output|response|solution|translation|verdict|conclusion|label|category|class|classification|sentiment|total|simple|easy): /i;
// A verb must follow, since "Orally, with water" answers with its adverb.
const ADVERB_FIRST =
  /^\p{L}{3,15}(?:al|ous|[ae]nt|ate|ab|st|ri|ful)ly, (?=.{0,80}\b(?:is|are|was|were|has|have)\b)/u;

/** "As of 2023, it is Lima" answers with Lima: the opening says only where the answer comes from. */
export function withoutLeadIn(statement: Statement, { wants, continental }: Question): Statement {
  const text = statement.text
    .replace(LABEL_FIRST, '')
    .replace(SOURCE_FIRST, '')
    .replace(ADVERB_FIRST, '');
  if (text === statement.text || wants === 'open') return statement;
  const words = wordsOf(text, continental);
  return words.some(({ content }) => content) ? { ...statement, text, words } : statement;
}
