/**
 * Decides whether an answer that mentions a target gives it as its answer. A mention counts unless
 * it is denied, hedged, or outweighed by a rival that the answer plainly puts forward.
 */
import { CLOSE, CORRECTS, echoOf, isNumber, type RankedMention } from '../sentences/candidates';
import type { Stance } from '../sentences/clauses';
import { ARTICLES, COPULAS, DISJUNCTIONS } from '../sentences/lexicon';
import { LEAST_POINTS } from '../sentences/reading';
import type { Unit } from '../sentences/units';
import { textOf, type Word } from '../sentences/words';
import { isRivalFigure, yearOf } from './amounts';
import type { Occurrence } from './mentions';
import type { Said } from './said';
import type { SoughtThing } from './targets';
import type { Term } from './terms';

/** How a target fared. `instead` holds what the answer gave in its place, where that is known. */
export type Finding =
  | { outcome: 'given'; at: number }
  | { outcome: 'absent' | 'denied' | 'hedged' | 'unclear' | 'in passing'; instead?: string };

/** A sentence that matches this adds to the answer, or gives another name for it. */
const ADDS_OR_RENAMES =
  /^•|\b(?:known as|called|named?|aka|referred|nickname\w*|born|specifically|namely|stands for|means|also|another|other|both|includ\w+)\b/i;
const UNSURE = /\b(?:either|could|might|may be|maybe|perhaps|possibly|probably|depend\w*)\b/i;
// Each of these sets the thing that follows beside the answer, and so apart from it.
const RELATES = /\b(?:(?:next|close) to|(?<!named )after|before|near|beside|above|below|like)$/;
const RELATES_NAME =
  /\b(?:(?<!(?:type|kind|form|member|part|city|town|state|island) )of|from|to|with|for|over|against|\p{L}{3,20}(?:ed|ing))$/u;
const FEW_WORDS_AROUND = 5;
// Only so many of the first and of the last mentions are weighed, since each reads the whole answer.
const MOST_WEIGHED = 20;

const unitOf = (word?: Word): Unit | undefined => word?.quantity?.unit;

export class Weighing {
  /** `acceptable` holds the terms that belong to a mention of anything expected. */
  constructor(
    private readonly target: SoughtThing,
    private readonly said: Said,
    private readonly acceptable: Set<Term>,
  ) {}

  /** An item of an expected list has no rival, since it is only a part of the answer. */
  finding(all: Occurrence[], isItem: boolean): Finding {
    const { said } = this;
    const mentions = all.filter((_, at) => at < MOST_WEIGHED || at >= all.length - MOST_WEIGHED);
    const stanceOf = ({ start }: Occurrence): Stance => said.stanceOf(said.terms[start]!);
    const own = mentions[0] && said.candidateOf(said.terms[mentions[0].end]!);
    const rival = isItem ? undefined : this.rivalOf(own);
    const instead = rival && textOf(rival.sentence.words.slice(rival.start, rival.end));
    if (mentions.length === 0) return { outcome: 'absent', instead };
    const standing = mentions.filter((mention) => stanceOf(mention) !== 'denied');
    if (standing.length === 0) return { outcome: 'denied', instead };
    const stated = standing.filter((one) => stanceOf(one) !== 'doubted' && !this.isHedged(one));
    if (stated.length === 0) return { outcome: 'hedged' };
    const given = stated.find((mention) => !rival || this.holdsAgainst(mention, rival));
    if (given) return { outcome: 'given', at: given.start };
    const isUnclear = stated.some(({ start }) => this.isUnclear(said.terms[start]!, rival!));
    return { outcome: isUnclear ? 'unclear' : 'in passing', instead };
  }

  /** `own` is the candidate in which the answer mentions the target. */
  private isOfSort(one: RankedMention, own?: RankedMention): boolean {
    const { figure } = this.target;
    if (figure) return this.said.termsOf(one).some((term) => isRivalFigure(figure, term));
    // A capital that opens a sentence may be no name, but other names have only names as rivals.
    const wantsName = own?.sort === 'name' && own.start > 0;
    if (wantsName && one.sort === 'phrase') return one.isStressed;
    return isNumber(one) === (!!own && isNumber(own));
  }

  /** Returns the likeliest answer of the target's sort, if it is another and plainly put forward. */
  private rivalOf(own?: RankedMention): RankedMention | undefined {
    const { said, acceptable, target } = this;
    const { candidates, pick } = said.parsed;
    const best = candidates.find((one) => !one.isEcho && this.isOfSort(one, own));
    if (best?.stance !== 'firm' || said.termsOf(best).some((term) => acceptable.has(term)))
      return undefined;
    const isPutForward =
      best.isStressed ||
      (best.isInPlace && best.points >= LEAST_POINTS) ||
      (best === pick && (best.isInPlace || best.start === 0 || !!target.figure)) ||
      (own?.stance === 'aside' && (best === pick || best.sort === own.sort));
    return isPutForward ? best : undefined;
  }

  /** Whether a mention is one end of a range, or one of several things that are left open. */
  private isHedged({ start, end }: Occurrence): boolean {
    const { said, acceptable, target } = this;
    const term = said.terms[start]!;
    const candidate = said.candidateOf(term);
    const others = candidate ? said.termsOf(candidate).filter((one) => !acceptable.has(one)) : [];
    if (!candidate || others.length === 0) return false;
    const { words, text } = term.sentence;
    const isChoice = words
      .slice(candidate.start, candidate.end)
      .some(({ key }) => DISJUNCTIONS.has(key));
    if (target.figure) {
      // "1939 to 1945" gives both years, and "5 km or 3 miles" gives one length twice.
      const isRange = candidate.sort === 'amount' && yearOf(term) === undefined;
      const [unit, otherUnit] = [term, others[0]].map(unitOf);
      return (isChoice || isRange) && (!unit || !otherUnit || unit === otherUnit);
    }
    const { given } = said.parsed.question;
    const repeatsOptions =
      candidate.items.length > 1 && [term, ...others].every(({ key }) => given.has(key));
    // In a longer sentence, "or" often brings in another name for the same thing.
    const isBare = term.isName && words.length <= end - start + FEW_WORDS_AROUND;
    return repeatsOptions || (isChoice && (isBare || UNSURE.test(text)));
  }

  /** Whether a mention is the answer in spite of the rival. */
  private holdsAgainst(mention: Occurrence, rival: RankedMention): boolean {
    const { said, target } = this;
    const { mark, sentences, question } = said.parsed;
    const term = said.terms[mention.start]!;
    const clause = said.clauseOf(term);
    const isBeside = term.sentence === rival.sentence;
    if (rival.sentence === mark || (!isBeside && CORRECTS.test(rival.sentence.text))) return false;
    const comesFirst = isBeside
      ? term.at < rival.start
      : sentences.indexOf(term.sentence) < sentences.indexOf(rival.sentence);
    if ((comesFirst || (isBeside && !target.figure)) && this.isClose(term, rival)) return true;
    if (target.figure) {
      // "29,032 ft (8,849 m)" gives both.
      const isGloss = isBeside && clause.words[0]!.key === '(';
      return isGloss && unitOf(term) !== unitOf(rival.items[0]!.at(-1));
    }
    const echo = said.stanceOf(term) === 'firm' ? echoOf(clause.words, question.sought) : 0;
    const answersBetter = echo >= 0.5 && echo > echoOf(rival.clause.words, question.sought);
    return (
      answersBetter ||
      (isBeside && clause.start === rival.clause.start) ||
      ADDS_OR_RENAMES.test(term.sentence.text) ||
      (rival.sentence.words.length > 1 && this.narrowsDown(mention))
    );
  }

  /**
   * "It is a reptile. It is a crocodile" narrows the first answer down. "It is Istanbul. Ankara is
   * smaller" and "It is Brontë, a rival of Austen" speak of something else.
   */
  private narrowsDown({ start, end }: Occurrence): boolean {
    const { said } = this;
    const [first, last] = [said.terms[start]!, said.terms[end]!];
    const clause = said.clauseOf(first);
    const place = first.at - clause.start;
    const lead = clause.words.slice(Math.max(0, place - FEW_WORDS_AROUND), place);
    const next = clause.words[last.at + 1 - clause.start];
    const isSubject =
      next !== undefined &&
      !/^(?:of|in|and|or)$/.test(next.key) &&
      !lead.some(({ key, content }) => content || COPULAS.has(key));
    const before = textOf(lead.filter(({ key }) => !ARTICLES.has(key))).toLowerCase();
    const isRelated = RELATES.test(before) || (first.isName && RELATES_NAME.test(before));
    const isStated = said.stanceOf(first) === 'firm' || /^(?:as|\()$/.test(lead.at(-1)?.key ?? '');
    return isStated && !isSubject && !isRelated;
  }

  private isClose(term: Term, rival: RankedMention): boolean {
    const own = this.said.candidateOf(term);
    return own?.stance === 'firm' && rival.points - own.points < CLOSE;
  }

  /** Whether the rival's lead rests on so little that to call the answer wrong would be a guess. */
  private isUnclear(term: Term, rival: RankedMention): boolean {
    const { said, target } = this;
    if (rival.isStressed || rival.sentence === said.parsed.mark) return false;
    if (!target.figure) return !rival.isInPlace && said.stanceOf(term) === 'firm';
    const opening = said.clauseOf(term).words.slice(0, 2);
    const goesOnToIt = opening.some(({ key }) => /^(?:but|and|so)$/.test(key));
    const isWeak = !rival.isInPlace || rival.points < LEAST_POINTS;
    return goesOnToIt || isWeak || this.isClose(term, rival);
  }
}
