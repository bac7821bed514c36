/** One answer in sentences, read once for everything that is looked for in it. */
import { readSentences, shortAnswerOf, type ParsedAnswer } from '../sentences';
import { AUXILIARIES } from '../sentences/lexicon';
import { clausesOf, stancesOf, type Clause, type Stance } from './stance';
import type { Asking } from './targets';
import { passageOf, type Passage, type Term } from './terms';

const FINAL =
  /(?:^|\b(?:the|my|final|correct|right|best) |\W )answer(?: to (?:the|your|this) question)?(?: ?:| is\b| would be\b)|^(?:wait[,.!]|sorry, (?:I meant?|it|that)|oops|correction|actually|no,? wait|on (?:second thought|reflection))|\bI meant?\b|^A: [-$\d]/i;
const CONCLUDES = /^(?:so|therefore|thus|hence|overall|in (?:conclusion|short|summary))\b/i;
const BOLD = /\*\*[^*\n:]{1,60}\*\*(?!:)/g;

/** A clause that repeats this share of the question's words takes the question up. */
const TAKES_UP = 0.5;

/** A clause with the keys of the question's words that it repeats. */
type EchoingClause = Clause & { echo: Set<string> };

export class Said {
  readonly passage: Passage;
  readonly clauses: EchoingClause[];
  /** For each term, how the answer stands to it. */
  readonly stances: Stance[];
  /** For each sentence, the keys of the question's words that it repeats. */
  readonly echoes: Set<string>[];
  /** The index of the sentence that closes the matter, such as "So the answer is…", or else -1. */
  readonly final: number;
  /** The keys of the words in bold, which is how a model points at its answer. */
  private readonly stressed: Set<string>;
  /** For each term, its clause. */
  private readonly clauseAt: EchoingClause[];
  private readonly tested = new Map<RegExp, boolean[]>();
  private read?: ParsedAnswer;

  constructor(
    readonly text: string,
    readonly asking: Asking,
  ) {
    const { continental } = asking.question;
    this.passage = passageOf(text, continental);
    const { sentences } = this.passage;
    this.clauses = clausesOf(this.passage).map((one) => ({ ...one, echo: this.echoOf(one.terms) }));
    this.stances = stancesOf(this.passage, this.clauses, asking.asked);
    this.clauseAt = this.clauses.flatMap((clause) => clause.terms.map(() => clause));
    this.echoes = sentences.map(({ terms }) => this.echoOf(terms));
    const bold = (text.match(BOLD) ?? []).join('\n');
    this.stressed = new Set(passageOf(bold, continental).terms.map(({ key }) => key));

    const final = sentences.findLastIndex(
      (sentence, at) =>
        FINAL.test(sentence.text) ||
        (at >= sentences.length - 2 &&
          CONCLUDES.test(sentence.text) &&
          this.takesUp(this.echoes[at]!)),
    );
    // "The answer is:" and "Wait, no." leave the answer to the next sentence.
    const isCue = /:$|^(?:wait|no|oops|sorry|actually|[ ,.!])+$/i.test(
      sentences[final]?.text ?? '',
    );
    this.final = final + Number(isCue);
  }

  /** The answer as the `answer` method reads it. That is slow, and most checks do not need it. */
  get parsed(): ParsedAnswer {
    return (this.read ??= readSentences(this.text, this.asking.prompt));
  }

  /** The few words that the answer comes down to, such as "B", "42" or "Yes". */
  get shortAnswer(): string | undefined {
    return shortAnswerOf(this.parsed);
  }

  /** The yes or no that the answer states, or else implies by repeating what was asked. */
  get verdict(): boolean | undefined {
    const { verdict } = this.parsed;
    const { question, asked } = this.asking;
    if (verdict !== undefined || question.wants !== 'verdict' || asked.has('not')) return verdict;
    const predicate = [...asked].filter((key) => key !== question.subject).slice(0, 2);
    const closing = this.clauses.at(-1);
    const at = closing?.terms.findIndex(({ key }) => predicate.includes(key)) ?? -1;
    if (!closing || at < 0 || closing.terms.some(({ key, content }) => content && !asked.has(key)))
      return undefined;
    if (!closing.terms.some(({ key }) => AUXILIARIES.has(key))) return undefined;
    const stance = this.stances[closing.start + at];
    return stance === 'firm' || (stance === 'denied' ? false : undefined);
  }

  clauseOf(at: number): EchoingClause {
    return this.clauseAt[at]!;
  }

  /** Whether the sentence of a term matches a pattern. Each sentence is tested only once. */
  sentenceHas(pattern: RegExp, at: number): boolean {
    const { sentences, terms } = this.passage;
    const results = this.tested.get(pattern) ?? sentences.map(({ text }) => pattern.test(text));
    this.tested.set(pattern, results);
    return results[terms[at]!.sentence]!;
  }

  isStressed({ key }: Term): boolean {
    return this.stressed.has(key);
  }

  takesUp(echo: Set<string>): boolean {
    return echo.size >= Math.max(1, this.asking.asked.size) * TAKES_UP;
  }

  private echoOf(terms: Term[]): Set<string> {
    const { asked } = this.asking;
    const repeated = terms.filter(({ key, content }) => content && asked.has(key));
    return new Set(repeated.map(({ key }) => key));
  }
}
