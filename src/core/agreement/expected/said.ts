/** One answer in sentences, read as the `answer` method reads it and laid out for searching. */
import { readSentences, type ParsedAnswer } from '../sentences';
import type { Sentence } from '../sentences/body';
import type { RankedMention } from '../sentences/candidates';
import { clausesOf, type Clause, type Stance } from '../sentences/clauses';
import { respelt, termsIn, type Term } from './terms';

export class Said {
  readonly parsed: ParsedAnswer;
  /** The terms of its sentences, and then those of the place where it marks its answer. */
  readonly terms: Term[];
  private readonly clauses = new Map<Sentence, Clause[]>();

  constructor(
    readonly text: string,
    prompt: string,
  ) {
    this.parsed = readSentences(respelt(text), prompt);
    const { sentences, mark } = this.parsed;
    this.terms = termsIn(mark ? [...sentences, mark] : sentences);
  }

  clauseOf({ sentence, at }: Term): Clause {
    let byWord = this.clauses.get(sentence);
    byWord ??= clausesOf(sentence, this.parsed.question).flatMap((one) => one.words.map(() => one));
    this.clauses.set(sentence, byWord);
    return byWord[at]!;
  }

  stanceOf(term: Term): Stance {
    const { start, stances } = this.clauseOf(term);
    return stances[term.at - start]!;
  }

  /** Returns the candidate for the answer that a term belongs to, if it was ranked as one. */
  candidateOf(term: Term): RankedMention | undefined {
    return this.parsed.candidates.find((candidate) => isIn(candidate, term));
  }

  termsOf(candidate: RankedMention): Term[] {
    return this.terms.filter((term) => term.content && isIn(candidate, term));
  }
}

const isIn = ({ sentence, start, end }: RankedMention, term: Term): boolean =>
  term.sentence === sentence && term.at >= start && term.at < end;
