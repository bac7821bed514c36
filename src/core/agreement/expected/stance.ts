/** How an answer stands to each of its own words: to say a thing is not yet to give it. */
import { AUXILIARIES, CLAUSE_OPENERS, COPULAS, wordSet } from '../sentences/lexicon';
import { isPause } from '../sentences/words';
import { isPastTense, type Passage, type Term } from './terms';

/**
 * - `firm`: stated.
 * - `aside`: granted, supposed or compared with. It counts only where nothing else is stated.
 * - `doubted`: asked about, or named as something that is not known.
 * - `denied`: ruled out, or reported as what others wrongly think.
 */
export type Stance = 'firm' | 'aside' | 'doubted' | 'denied';

export interface Clause {
  terms: Term[];
  /** The index in the passage of its first term. */
  start: number;
}

const DENIES = /(?:^| )(?:not|(?:rather than|instead of|unlike|as opposed to|except|avoid))$/;
const AFFIRMS_AFTER_ALL = wordSet('only just until other doubt surprisingly');
const LIMITS = /^(?:exceeds?|exceeding|than|beyond)$/;
const COMPARES =
  /(?:^| )(?:(?<!other |more |less |fewer |later |longer )than|followed by|ahead of|behind|compared (?:to|with)|similar to|related to|confused with|surpassing|overtaking|beating|replacing|replaced|formerly|previously|as of)$/;
const GRANTS =
  /^(?:although|though|while|whereas|despite|if|unless|had)\b|\b(?:could|might|may|maybe|perhaps|possibly)\b/;
const DOUBTS =
  /\bwhether\b|\b(?:not (?:sure|certain|confirm)|unsure|unclear) that\b|\b(?:not \w+|unsure|unclear) if\b/;
const HEARSAY =
  /\b(?:many|some|people|often|commonly|sometimes|widely|popularly|you (?:might|may)|(?:at )?first|1|initially|originally)\b.{0,30}\b(?:says?|thinks?|thought|believed?|assumed?|guess|expect)\b|\b(?:tempting|(?<!\b(?:is|are|was|were|be|ly|often) )used to)\b/;
const MISTAKE =
  /\b(?:mistakenly|wrongly|incorrectly|mistaken for|(?:wrong|incorrect) answer|(?:misconception|myth|mistake) (?:is )?that)\b/;
// Credit is usually shared, so only a plain correction takes it away.
const CREDIT =
  /\b(?:often|commonly|sometimes|widely|usually|generally) (?:credited|attributed|cited|gets)\b/;
const CORRECTS = /\b(?:actually|in fact|in reality|the (?:real|true|actual))\b/i;
const TURNS = /\b(?:but|however|actually|in fact|in reality)\b/i;
const IS_WRONG =
  /^(?:is|was|are|would be) (?:wrong|incorrect|not (?:correct|right|it|the (?:\w+ )?answer)|(?:a |the )?(?:most )?(?:common|popular|tempting|frequent) (?:guess|mistake|misconception|error|wrong))/;
/** How many content words a negation reaches over. */
const REACH = 3;
const LOOK = 8;

const spell = (terms: Term[]): string =>
  terms.map(({ key, text }) => (key === 'not' ? key : text.toLowerCase())).join(' ');

/** A comma between two names, as in "Paris, Texas" or a list, does not end a clause. */
export function clausesOf({ terms }: Passage): Clause[] {
  const clauses: Clause[] = [];
  terms.forEach((term, start) => {
    const [previous, next] = [terms[start - 1], terms[start + 1]];
    const isInList = term.key === ',' && previous?.isName && (next?.isName || next?.key === 'or');
    const opens =
      previous?.sentence !== term.sentence ||
      (isPause(term.key) && !isInList) ||
      CLAUSE_OPENERS.has(term.key) ||
      term.key === 'so' ||
      (term.key === 'and' &&
        next !== undefined &&
        (isPastTense(next) || AUXILIARIES.has(next.key)));
    if (opens) clauses.push({ terms: [], start });
    clauses.at(-1)!.terms.push(term);
  });
  return clauses;
}

/** Whether a sentence, or the next one, goes against something said before. */
interface Turn {
  any: boolean;
  corrects: boolean;
}

function stanceOfClause({ terms }: Clause, sentence: string, turn: Turn): Stance {
  const words = spell(terms.filter((term, at) => !isPause(term.key) && !(at > 0 && term.isName)));
  if (sentence.endsWith('?') && !terms[0]?.isName && terms.length > 2) return 'doubted';
  if (DOUBTS.test(words)) return 'doubted';
  const isOverruled = (turn.any && HEARSAY.test(words)) || (turn.corrects && CREDIT.test(words));
  if (MISTAKE.test(words) || isOverruled) return 'denied';
  return GRANTS.test(words) ? 'aside' : 'firm';
}

/** Returns what the words from `at` on do to their subject: "… is wrong", "… is not the capital". */
function stanceOfSubject(terms: Term[], at: number, asked: Set<string>): Stance | undefined {
  const rest = terms.slice(at, at + LOOK);
  if (IS_WRONG.test(spell(rest))) return 'denied';
  if (rest[1]?.key !== 'not' || asked.has('not') || rest[2]?.key === 'only') return undefined;
  return rest.slice(2).every(({ content, key }) => !content || asked.has(key)) ? 'denied' : 'aside';
}

/** Returns the stance of each term. `asked` holds the keys of the question's terms. */
export function stancesOf(passage: Passage, clauses: Clause[], asked: Set<string>): Stance[] {
  const turns = passage.sentences.map(({ text }, index): Turn => {
    const both = `${text} ${passage.sentences[index + 1]?.text ?? ''}`;
    return { any: TURNS.test(both), corrects: CORRECTS.test(both) };
  });
  return clauses.flatMap((clause) => {
    const { terms } = clause;
    const { sentence } = terms[0]!;
    const base = stanceOfClause(clause, passage.sentences[sentence]!.text, turns[sentence]!);
    const verb = terms.findIndex(({ key }) => COPULAS.has(key) || /^(?:did|does|would)$/.test(key));
    const subject = (verb > 0 && stanceOfSubject(terms, verb, asked)) || base;
    let [scope, left]: [Stance, number] = [base, 0];
    return terms.map((term, at): Stance => {
      // "The one that does not fly is the kiwi" denies nothing of the kiwi.
      if (term.key === 'and' || (COPULAS.has(term.key) && term.key !== 'be')) left = 0;
      // "Do not exceed 4 g" states the limit.
      if (term.quantity?.bound || LIMITS.test(term.text)) left = scope === 'denied' ? 0 : left;
      const stance = left > 0 ? scope : at < verb ? subject : base;
      if (term.content) left--;
      const lead = spell(terms.slice(Math.max(0, at - 2), at + 1));
      // A word of the question, as in "What should I avoid?", leads to the answer.
      const cue = /^(?:to|by|of|with)$/.test(term.key) ? terms[at - 1] : term;
      if (cue?.content && asked.has(cue.key)) return stance;
      if (DENIES.test(lead) && !AFFIRMS_AFTER_ALL.has(terms[at + 1]?.text ?? ''))
        [scope, left] = ['denied', REACH];
      else if (base === 'firm' && left <= 0 && COMPARES.test(lead))
        [scope, left] = ['aside', REACH];
      return stance;
    });
  });
}
