/** Finds what an answer puts forward in the place of a target. */
import { isRivalFigure, yearOf } from './amounts';
import { CHATTER, LONGEST_NAME, type Rivals, type Sort } from './rivals';
import type { Said } from './said';
import { passageOf, textOf, type Term } from './terms';

const GREETS = /^(?:hello|hi|hey)[,!]? (?:this is|I am|I) \p{Lu}\w{0,20}[.!]$/iu;

const SUMS_UP = /^(?:giving|leaving|making|totall?ing)$/;

const isEquals = ({ key }: Term): boolean => key === '=';

export class Picks {
  /** The index of the first rival that the answer states. */
  readonly firstRival?: number;
  /** The index of the rival that it plainly gives: the one that it closes with, or else the first. */
  readonly picked?: number;
  private readonly terms: Term[];
  /** For each clause, the indexes of the rivals that it states. */
  private readonly stated: number[][];

  constructor(
    private readonly said: Said,
    private readonly rivals: Rivals,
    private readonly sort: Sort,
    private readonly isRival: (at: number) => boolean,
  ) {
    const { clauses, passage, stances, final } = said;
    this.terms = passage.terms;
    this.stated = clauses.map(({ start, terms }) => {
      const { sentence } = terms[0]!;
      const isHeading =
        this.terms[start + terms.length]?.key === ':' &&
        (sort === 'name' || sort === 'word') &&
        sentence !== final;
      if (isHeading || GREETS.test(passage.sentences[sentence]!.text)) return [];
      return terms
        .map((_, offset) => start + offset)
        .filter((at) => stances[at] === 'firm' && isRival(at));
    });
    this.firstRival = this.stated.find(({ length }) => length > 0)?.[0];
    const picks = clauses.flatMap((_, index) => this.pickIn(index) ?? []);
    this.picked = picks.find((at) => this.closes(at)) ?? picks[0];
  }

  /** Whether a term is in the answer's last word on the matter: "the answer is…" or "…, so it is…". */
  closes(at: number): boolean {
    const { final, passage } = this.said;
    const { sentence } = this.terms[at]!;
    if (final >= 0) return sentence === final;
    const { terms, echo } = this.said.clauseOf(at);
    return (
      (this.sort === 'figure' || this.sort === 'option') &&
      (terms[0]!.key === 'so' || SUMS_UP.test(terms[1]?.text ?? '')) &&
      sentence === passage.sentences.length - 1 &&
      (echo.size > 0 || terms.length <= LONGEST_NAME)
    );
  }

  /**
   * Returns the index of the result of a calculation, or of the choice between two alternatives.
   * Either may stand anywhere, and the `answer` method knows how to find it.
   */
  result(): number | undefined {
    const [found, last] = [this.foundResult(), this.endOfWorking()];
    const isStressed = found !== undefined && this.said.isStressed(this.terms[found]!);
    return last !== undefined && !isStressed && last > (found ?? -1) ? last : found;
  }

  /** Returns the index of the number that the last of several lines of working arrives at. */
  private endOfWorking(): number | undefined {
    const { terms, said } = this;
    const [first, last] = [terms.findIndex(isEquals), terms.findLastIndex(isEquals)];
    if (this.sort !== 'figure' || first < 0 || this.isBeforeEnd(last) || !this.isBeforeEnd(first))
      return undefined;
    // A last line that only checks the result arrives at a number from the prompt.
    const result = terms[last + 1];
    return result?.quantity && !said.asking.given.has(result.key) ? last + 1 : undefined;
  }

  private isBeforeEnd(at: number): boolean {
    return this.terms[at]!.sentence < this.said.passage.sentences.length - 1;
  }

  private foundResult(): number | undefined {
    const { said, terms, picked } = this;
    const [result, ...rest] = passageOf(
      this.resultInWords() ?? '',
      said.asking.question.continental,
    ).terms;
    if (!result || rest.length > 0 || (this.sort === 'figure' && !result.quantity))
      return undefined;
    const isStated = ({ key }: Term, at: number): boolean =>
      key === result.key &&
      (said.stances[at] === 'firm' || (said.stances[at] === 'aside' && !this.isSupposed(at)));
    const at = terms.findLastIndex(isStated);
    if (at < 0 || (picked !== undefined && picked > at && this.closes(picked) && !this.closes(at)))
      return undefined;
    const { figure } = this.rivals.target;
    const isOtherUnit =
      figure?.quantity?.unit && terms[at]!.quantity?.unit && !isRivalFigure(figure, terms[at]!);
    return isOtherUnit ? undefined : at;
  }

  /** An answer with one figure of its own gives that, whatever its unit. */
  soleFigure(): number | undefined {
    if (this.sort !== 'figure') return undefined;
    const [sole, ...more] = this.terms.flatMap(({ key, quantity, date }, at) =>
      (quantity ?? date) && this.said.stances[at] === 'firm' && !this.rivals.repeated.has(key)
        ? at
        : [],
    );
    return more.length === 0 ? sole : undefined;
  }

  /** Returns the whole name or phrase that a rival belongs to. */
  inWords(rival: number): string {
    const { terms, sort } = this;
    const { sentence } = terms[rival]!;
    const continues = (at: number): boolean =>
      sort !== 'figure' &&
      Math.abs(at - rival) < LONGEST_NAME &&
      terms[at]?.sentence === sentence &&
      (this.rivals.ownKeys.has(terms[at].key) ||
        (sort === 'name'
          ? terms[at].isName && terms[at - 1]?.sentence === sentence
          : this.isRival(at)));
    let [start, end] = [rival, rival];
    while (continues(start - 1)) start--;
    while (continues(end + 1)) end++;
    return textOf(terms.slice(start, end + 1));
  }

  /** "If you got 102" supposes a result, but "if 5 died, he has 30 - 5 = 25" reaches one. */
  private isSupposed(at: number): boolean {
    return this.sort === 'figure' && this.terms[at - 1]?.key !== '=';
  }

  private resultInWords(): string | undefined {
    const { said, sort } = this;
    const { question, terms: asked } = said.asking;
    if (sort === 'option') return question.alternatives.length > 0 ? said.parsed.choice : undefined;
    if (sort !== 'figure' || !this.rivals.target.figure?.quantity) return undefined;
    const figures = asked.filter((term) => term.quantity && yearOf(term) === undefined);
    const isSum = said.text.includes('=') || (figures.length > 1 && question.wants !== 'name');
    return isSum ? said.shortAnswer : undefined;
  }

  /** Returns the index of the rival that a clause plainly puts forward as the answer. */
  private pickIn(index: number): number | undefined {
    const { said, sort, terms } = this;
    const [stated, clause] = [this.stated[index]!, said.clauses[index]!];
    const [first, last] = [stated[0], stated.at(-1)!];
    if (first === undefined) return undefined;
    const inBold = stated.find((at) => said.isStressed(terms[at]!));
    if (inBold !== undefined || sort === 'option') return inBold ?? first;

    const { repeated, ownKeys } = this.rivals;
    const { sentence } = terms[first]!;
    const added = clause.terms.filter(
      ({ content, key }) => content && !CHATTER.has(key) && !repeated.has(key) && !ownKeys.has(key),
    );
    const others = added.length - stated.length;
    const opens = terms[clause.start - 1]?.sentence !== sentence || clause.terms[0]!.key === ':';
    const hasVerb = sort === 'figure' || /^(?:it|that|they)$/.test(clause.terms[0]!.key);
    const isBare = (opens || clause.echo.size > 0) && others <= Number(hasVerb);
    if (sort === 'figure')
      return isBare || this.closes(first) || said.takesUp(said.echoes[sentence]!)
        ? first
        : undefined;

    const isOneThing = last - first <= Math.min(stated.length, sort === 'name' ? LONGEST_NAME : 1);
    const isPlain =
      (this.closes(first) && added.at(-1) === terms[last]) ||
      (isBare && this.firstRival === first) ||
      (others <= 1 && said.takesUp(clause.echo));
    return isOneThing && isPlain ? first : undefined;
  }
}
