/** The other things of a target's sort, which an answer could give in its place. */
import { AUXILIARIES, DISJUNCTIONS } from '../sentences/lexicon';
import { keySet } from '../sentences/words';
import { isRivalFigure } from './amounts';
import { mentionsOf, type Mention } from './mentions';
import type { Asking, Target } from './targets';
import type { Term } from './terms';

/** An `option` is one of the choices that the prompt lists. A `word` is any other ordinary phrase. */
export type Sort = 'figure' | 'option' | 'name' | 'word';

export const LONGEST_NAME = 5;
const LONGEST_LIST = 40;
const BEFORE_ITEM = /^(?:an?|the|maybe|perhap|possibly)$/;

/** Words that answers use whatever they answer. */
export const CHATTER = keySet(`great good question happy glad help let know hi hello thanks ai model
  according based search result source information unfortunately apologize say go label classify
  likely probably main correct most look looking various several many vary depend following`);

/** Returns where each item starts that commas or "or" join to a mention, and whether "or" is among them. */
export function listedWith(
  { start, end }: Mention,
  terms: Term[],
  conjunctions: Set<string> = DISJUNCTIONS,
): { items: number[]; isChoice: boolean } {
  const items: number[] = [];
  let isChoice = false;
  for (const step of [-1, 1]) {
    let joints: string[] = [];
    let at = (step < 0 ? start : end) + step;
    for (let run = 0; run <= LONGEST_NAME && items.length < LONGEST_LIST; at += step, run++) {
      const term = terms[at];
      if (term?.sentence !== terms[start]!.sentence) break;
      // In "between gold and silver, gold is heavier" the list has ended before the mention.
      if (step < 0 && conjunctions.has(term.key) && items.length > 0 && !isChoice) {
        items.length = 0;
        break;
      }
      if (/^[,/|]$/.test(term.key) || conjunctions.has(term.key)) joints.push(term.key);
      else if (BEFORE_ITEM.test(term.key)) continue;
      else if (!term.content || (joints.length === 0 && terms[end]!.isName && !term.isName)) break;
      else if (joints.length > 0) {
        items.push(at);
        isChoice ||= joints.some((key) => key !== ',');
        [joints, run] = [[], 0];
      }
    }
  }
  return { items, isChoice };
}

/** A capital that opens a sentence shows a name only if no ordinary word could stand there. */
function isNameAt(terms: Term[], at: number): boolean {
  const [previous, term, next] = [terms[at - 1], terms[at]!, terms[at + 1]];
  if (!term.isName || previous?.sentence === term.sentence) return term.isName;
  if (next?.sentence !== term.sentence) return true;
  return !/(?:ly|ing)$/.test(term.text) && (next.content || AUXILIARIES.has(next.key));
}

/** What the prompt says of one target's rivals. It holds for all the answers of a run. */
export class Rivals {
  /** The keys of the options that the prompt lists beside the target. */
  private readonly options = new Set<string>();
  /** The keys of the words that an answer only repeats. */
  readonly repeated: Set<string>;
  /** The keys of the target's own words. */
  readonly ownKeys: Set<string>;

  constructor(
    readonly target: Target,
    asking: Asking,
  ) {
    this.ownKeys = new Set(target.parts.map(({ key }) => key));
    const inPrompt = mentionsOf(target, asking.terms, asking).filter(({ isWhole }) => isWhole);
    // The numbers of "144 / 12" or of a row of data are no options.
    const mayBeOffered = !target.figure || asking.question.alternatives.length > 0;
    for (const mention of mayBeOffered ? inPrompt.slice(0, LONGEST_LIST) : []) {
      const { items, isChoice } = listedWith(mention, asking.terms);
      if (isChoice || items.length > 1)
        for (const at of items) this.options.add(asking.terms[at]!.key);
    }
    const { lettered } = asking.question;
    if (inPrompt.length > 0)
      for (const key of lettered.flatMap(({ keys }) => keys)) this.options.add(key);
    for (const key of this.ownKeys) this.options.delete(key);
    // Where the prompt holds a text to answer from, the wrong answers come from that text too.
    this.repeated = inPrompt.length > 0 ? asking.asked : asking.given;
  }

  /** Answer keys capitalise anything, so the answer's own spelling tells a name where there is one. */
  sortIn(terms: Term[], mention: Mention | undefined): Sort {
    if (this.options.size > 0) return 'option';
    if (this.target.figure) return 'figure';
    const isKeyedAsName = this.target.core.at(-1)!.isName;
    if (!mention) return isKeyedAsName ? 'name' : 'word';
    return terms[mention.end]!.isName && (isKeyedAsName || isNameAt(terms, mention.end))
      ? 'name'
      : 'word';
  }

  has(terms: Term[], at: number, sort: Sort): boolean {
    const term = terms[at]!;
    if (!term.content) return false;
    if (sort === 'option') return this.options.has(term.key);
    if (this.repeated.has(term.key)) return false;
    if (sort === 'figure')
      return isRivalFigure(this.target.figure!, term) && !/^one$/i.test(term.text);
    if (CHATTER.has(term.key) || this.ownKeys.has(term.key)) return false;
    return sort === 'word' || isNameAt(terms, at);
  }
}
