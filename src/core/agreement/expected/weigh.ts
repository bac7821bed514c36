/**
 * Decides whether an answer that mentions a target gives it as its answer. A mention counts unless
 * it is denied, hedged, or outweighed by a rival that the answer plainly picks.
 */
import { COPULAS } from '../sentences/lexicon';
import { isTimeOfDay } from './amounts';
import { ADDS_OR_RENAMES, isHedged, optionsBeside } from './hedges';
import type { Mention } from './mentions';
import { Picks } from './picks';
import { LONGEST_NAME, type Rivals, type Sort } from './rivals';
import type { Said } from './said';
import { isPastTense, type Term } from './terms';

/** How a target fared. `instead` holds what the answer gave in its place, where that is known. */
export type Finding =
  | { outcome: 'given'; at: number }
  | { outcome: 'absent' | 'denied' | 'hedged' | 'in passing'; instead?: string };

// Each sets the thing that follows beside the answer, and so apart from it.
const RELATES = /\b(?:(?:next|close) to|(?<!named )after|before|near|beside|alongside|like)$/;
const RELATES_NAME =
  /(?:\b(?:(?<!(?:type|kind|form|member|part|city|town|state|island) )of|from|to|with|for|over|against|by|\p{L}{3,20}ed)|(?<=[,;] |^)\p{L}{3,20}ing|having \p{L}{3,20})$/u;

export class Weighing {
  private readonly terms: Term[];
  private readonly sort: Sort;
  private readonly picks: Picks;
  private readonly isRival: (at: number) => boolean;

  /** `acceptable` holds the indexes of the terms that belong to a mention of anything expected. */
  constructor(
    private readonly rivals: Rivals,
    private readonly said: Said,
    private readonly mentions: Mention[],
    acceptable: Set<number>,
  ) {
    const terms = (this.terms = said.passage.terms);
    const sort = (this.sort = rivals.sortIn(terms, mentions[0]));
    this.isRival = (at) => !acceptable.has(at) && rivals.has(terms, at, sort);
    // Options that are listed together only repeat the prompt.
    const listed = new Set(
      sort === 'option' ? mentions.flatMap((one) => optionsBeside(one, terms, this.isRival)) : [],
    );
    this.picks = new Picks(said, rivals, sort, (at) => !listed.has(at) && this.isRival(at));
  }

  finding(): Finding {
    const { said, mentions, picks } = this;
    const result = picks.result();
    const isResult = mentions.some(({ start }) => start === result);
    const other = (isResult ? undefined : result) ?? picks.picked;
    const named = mentions.length > 0 ? other : (other ?? picks.soleFigure());
    const instead = named === undefined ? undefined : picks.inWords(named);
    if (mentions.length === 0) return { outcome: 'absent', instead };
    if (mentions.every(({ start }) => said.stances[start] === 'denied'))
      return { outcome: 'denied', instead };

    const usable = mentions.filter(
      (mention) =>
        /firm|aside/.test(said.stances[mention.start]!) &&
        !isHedged(mention, said, this.sort, this.isRival),
    );
    if (usable.length === 0) return { outcome: 'hedged' };
    const winner = usable.find((mention) => {
      const { start } = mention;
      if (isResult) return true;
      if (said.stances[start] === 'aside') return result === undefined && this.standsAside(start);
      if (result !== undefined)
        return this.isOnlyStressed(start, result) || (picks.closes(start) && start > result);
      return picks.picked === undefined || this.outweighs(mention, picks.picked);
    });
    return winner ? { outcome: 'given', at: winner.start } : { outcome: 'in passing', instead };
  }

  /** "While Canberra is the capital, Sydney is larger" still answers with what it grants. */
  private standsAside(own: number): boolean {
    const { picked, firstRival } = this.picks;
    const rival = picked ?? firstRival;
    if (rival === undefined) return true;
    if (this.picks.closes(rival) || (rival === picked && this.isAlone(rival))) return false;
    const lead = this.said.clauseOf(own).echo.size - this.said.clauseOf(rival).echo.size;
    return lead > 0 || (lead === 0 && own < rival && picked === undefined);
  }

  /** Whether a mention is the answer in spite of the rival that the answer picks. */
  private outweighs(mention: Mention, rival: number): boolean {
    const { said, sort, picks } = this;
    const { start, end } = mention;
    if (picks.closes(start) !== picks.closes(rival) && picks.closes(Math.max(start, rival)))
      return start > rival;
    if (this.isOnlyStressed(end, rival)) return true;
    if (sort === 'figure') return this.outweighsFigure(start, rival);
    if (sort === 'option') return start < rival && !this.isOnlyStressed(rival, end);
    if (start < rival || said.clauseOf(start) === said.clauseOf(rival)) return true;

    // "The day after Saturday" is not Saturday, unless the question has the same word.
    const [relation] = RELATES.exec(this.leadTo(start)) ?? [];
    if (relation && !said.asking.given.has(relation)) return false;
    const takesUp = said.takesUp(said.clauseOf(start).echo);
    if (this.isAlone(rival) && this.isSubject(mention) && !takesUp) return false;
    return (
      this.answersBetter(start, rival) ||
      said.sentenceHas(ADDS_OR_RENAMES, start) ||
      this.narrowsDown(mention, rival)
    );
  }

  private outweighsFigure(own: number, rival: number): boolean {
    const { terms, said } = this;
    const isBeside = this.isBeside(own, rival);
    const [unit, otherUnit] = [own, rival].map((at) => terms[at]!.quantity?.unit);
    // "4 doses" is not the 4 g that was expected, but "29,032 ft (8,849 m)" gives both.
    if (!unit && otherUnit && this.rivals.target.figure!.quantity?.unit) return false;
    if (isBeside && unit !== otherUnit && !(isTimeOfDay(unit) && isTimeOfDay(otherUnit)))
      return true;
    const countsWhatWasAsked = (at: number): boolean =>
      said.asking.asked.has(terms[at + 1]?.key ?? '');
    if (isBeside && countsWhatWasAsked(own) && !countsWhatWasAsked(rival)) return true;
    if (this.isOnlyStressed(rival, own)) return false;
    const [clause, other] = [said.clauseOf(own), said.clauseOf(rival)];
    if (clause === other) return own < rival || !countsWhatWasAsked(rival);
    if (own > rival) return !this.isAlone(rival) && this.answersBetter(own, rival);
    // "It was launched in 1912 and sank in 1914" gives 1914 for when it sank.
    const tellsOfEvent = terms.slice(Math.max(0, own - LONGEST_NAME), own).some(isPastTense);
    return !(isBeside && tellsOfEvent && clause.echo.size === 0 && other.echo.size > 0);
  }

  /** Whether the words around one index take the question up more than those around another. */
  private answersBetter(own: number, rival: number): boolean {
    const { said, terms } = this;
    const echoAt = (at: number): Set<string> =>
      this.isBeside(own, rival) ? said.clauseOf(at).echo : said.echoes[terms[at]!.sentence]!;
    const other = echoAt(rival);
    const keys = [...echoAt(own)].filter((key) => !this.rivals.ownKeys.has(key));
    return (
      keys.length > other.size || (!said.takesUp(other) && keys.some((key) => !other.has(key)))
    );
  }

  /**
   * "It is a reptile. It is a crocodile" narrows the first answer down. "It is Istanbul. Ankara is
   * smaller" and "It is Brontë, a rival of Austen" speak of something else.
   */
  private narrowsDown(mention: Mention, rival: number): boolean {
    const { start, end, isWhole } = mention;
    const isName = this.sort === 'name';
    const lead = this.leadTo(start);
    if (this.isSubject(mention)) return false;
    // "The song, a hit for Motown, was sung by…" goes on after its insertion.
    const resumes = /^, (?:is|are|was|were) /.test(lead);
    if (this.isBeside(start, rival)) return !isName || resumes || !RELATES_NAME.test(lead);
    if (isName && RELATES_NAME.test(lead) && !lead.endsWith(' by')) return false;
    // The one person or capital that was asked for cannot be narrowed down.
    if (isName && this.said.asking.question.wantsProperName && !/\b(?:by|in)$/.test(lead))
      return false;
    return isWhole && !this.isAlone(rival) && !this.isOnlyStressed(rival, end);
  }

  /** Whether a mention opens a clause that goes on to say something about it. */
  private isSubject({ start, end }: Mention): boolean {
    const clause = this.said.clauseOf(start);
    const next = clause.terms[end + 1 - clause.start];
    if (!next || start - clause.start >= LONGEST_NAME || /^(?:of|in|and|or)$/.test(next.key))
      return false;
    const before = clause.terms.slice(0, start - clause.start);
    const isApposed = /^[,(—]$/.test(clause.terms[0]!.key) && !COPULAS.has(next.key);
    return !isApposed && !before.some(({ key, content }) => content || COPULAS.has(key));
  }

  /** Returns the few words of its clause that lead up to a term, without articles. */
  private leadTo(at: number): string {
    return this.terms
      .slice(Math.max(this.said.clauseOf(at).start, at - LONGEST_NAME), at)
      .filter(({ key }) => !/^(?:an?|the)$/.test(key))
      .map(({ text }) => text.toLowerCase())
      .join(' ');
  }

  private isBeside(a: number, b: number): boolean {
    return this.terms[a]!.sentence === this.terms[b]!.sentence;
  }

  /** Whether a term is all that its sentence says. */
  private isAlone(at: number): boolean {
    const { terms } = this.said.passage.sentences[this.terms[at]!.sentence]!;
    return terms.length <= LONGEST_NAME && terms.filter(({ content }) => content).length === 1;
  }

  private isOnlyStressed(at: number, other: number): boolean {
    return this.said.isStressed(this.terms[at]!) && !this.said.isStressed(this.terms[other]!);
  }
}
