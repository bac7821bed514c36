/**
 * Compares two texts claim by claim. The model calls unrelated sentences contradictions and many
 * paraphrases neutral, so no single reply of it decides.
 */
import type { Entailer, Entailment, Relation } from '../method';
import { haveRivalFigures, numbersConflict } from './numbers';
import { clausesOf, nearness, saysMoreThan, type Statement } from './statements';

export type StatementPair = readonly [Statement, Statement];

export interface Comparison {
  /** The relation is absent where the texts neither conflict nor show whether they agree. */
  relation?: Relation;
  /** Pairs of sentences that say the same, of which the first says at least as much. */
  matches: StatementPair[];
  conflicts: StatementPair[];
}

// These are probabilities that the model gives.
const HINTED = 0.25;
const LIKELY = 0.5;
const SURE = 0.8;

/** Sentences this near speak of the same thing, even if they only share words of the question. */
const NEAR = 0.3;
/** Sentences this near make the same point, unless the model objects. */
const CLOSE = 0.5;
/** Sentences this near are one sentence with an edit, so one contradiction between them is enough. */
const EDITED = 0.7;
/** A sentence with no partner this near was reworded beyond what shared words can match. */
const STRAY = 0.2;
/** Of a text with this few sentences, the model often recognises only one in a true paraphrase. */
const FEW_SENTENCES = 3;
const ENOUGH_SHARED = { few: 0.3, many: 0.45 };
/** Short texts on one subject share a word by chance, which is no sign that they agree. */
const FEWEST_SHARED_WORDS = 2;
const TOO_LITTLE_SHARED = 0.15;
/** Two answers often open with the same words and then go their own ways. */
const VERBATIM_WEIGHT = 0.4;
/** Texts that have shown nothing in common after so many sentences are not read further. */
const MOST_TRIES_IN_VAIN = 12;
/** Among more pairs of sentences than this, a blind search is slow and finds conflicts by chance. */
const MOST_STRAY_PAIRS = 64;
/** The model gets slower and less sure as a premise grows. */
const PREMISE_CHARACTERS = 450;

const lengthOf = (text: readonly Statement[]): number =>
  text.reduce((sum, statement) => sum + statement.text.length, 0);

/** Orders a pair, so that it is asked about in the same way whichever answer came first. */
const longerFirst = ([a, b]: StatementPair): StatementPair =>
  (a.text.length - b.text.length || (a.text < b.text ? 1 : -1)) > 0 ? [a, b] : [b, a];

/**
 * The model takes two sentences for rival accounts of one scene, so that "Take a bath" contradicts
 * "Keep the room dark". Put as an addition, a sentence contradicts only what it rules out.
 */
const asAddition = ({ text }: Statement): string =>
  `Also, ${text.replace(/^[A-Z](?=[a-z])|^A /, (first) => first.toLowerCase())}`;

const joined = (text: readonly Statement[]): string =>
  text.map(({ text }) => (/[.!?,;:]["')]?$/.test(text) ? text : `${text}.`)).join(' ');

/** Returns the text, or of a long one the sentences nearest to `claim`, in their order. */
function premiseFor(claim: Statement, text: readonly Statement[]): string {
  const kept: Statement[] = [];
  for (const next of text.toSorted((a, b) => nearness(claim, b) - nearness(claim, a)))
    if (kept.length === 0 || lengthOf([...kept, next]) <= PREMISE_CHARACTERS) kept.push(next);
  return joined(text.filter((statement) => kept.includes(statement)));
}

class TextPair {
  readonly matches: StatementPair[] = [];
  readonly conflicts: StatementPair[] = [];
  /** The sentences of each text that the other does not hold word for word. */
  private readonly open: Statement[][];
  /** How far the other text says what a sentence says, from 0 to 1. */
  private readonly shared = new Map<Statement, number>();
  /** The sentences that the model found to follow from the other text. */
  private readonly supported = new Set<Statement>();
  /** Whether the model saw any sign of agreement, or the texts share too many words for chance. */
  private hasEvidence: boolean;

  constructor(
    private readonly texts: readonly [readonly Statement[], readonly Statement[]],
    private readonly asked: ReadonlySet<string>,
    private readonly entail: Entailer,
  ) {
    this.open = texts.map((text, side) => {
      const theirs = new Set(texts[1 - side]!.map(({ wording }) => wording));
      return text.filter(({ wording }) => !theirs.has(wording));
    });
    const [ours, theirs] = texts.map((text) => new Set(text.flatMap(({ topics }) => [...topics])));
    const common = [...ours!].filter((topic) => theirs!.has(topic) && !asked.has(topic));
    this.hasEvidence =
      common.length >= FEWEST_SHARED_WORDS || this.open.some(({ length }) => length === 0);
  }

  private sideOf(statement: Statement): number {
    return this.texts[0].includes(statement) ? 0 : 1;
  }

  private otherText(statement: Statement): readonly Statement[] {
    return this.texts[1 - this.sideOf(statement)]!;
  }

  private nearestTo(statement: Statement): Statement | undefined {
    let [nearest, most]: [Statement | undefined, number] = [undefined, 0];
    for (const other of this.open[1 - this.sideOf(statement)]!) {
      const near = nearness(statement, other);
      if (near > most) [nearest, most] = [other, near];
    }
    return nearest;
  }

  /** Repeating the question is no sign of giving the same answer. */
  private addsToQuestion(statement: Statement): boolean {
    return saysMoreThan(statement, this.asked);
  }

  private commonTopics([a, b]: StatementPair): string[] {
    return [...a.topics].filter((topic) => b.topics.has(topic) && !this.asked.has(topic));
  }

  private credit(statement: Statement, share: number): void {
    this.shared.set(statement, Math.max(Math.min(1, share), this.shared.get(statement) ?? 0));
  }

  private creditByModel(statement: Statement, share: number): void {
    this.hasEvidence = true;
    this.credit(statement, share);
  }

  private support(statement: Statement): void {
    this.supported.add(statement);
    this.creditByModel(statement, 1);
  }

  private byOtherText(statement: Statement, claim = statement.text): Promise<Entailment> {
    return this.entail(premiseFor(statement, this.otherText(statement)), claim);
  }

  private numbersConflict([a, b]: StatementPair): boolean {
    return numbersConflict([a, b], [this.otherText(b), this.otherText(a)]);
  }

  private async denies(premise: Statement, claim: string): Promise<boolean> {
    return (await this.entail(premise.text, claim)).contradicts > SURE;
  }

  /** Tells whether each sentence names something that the other's text does not. */
  private swapsNames(pair: StatementPair): boolean {
    return pair.every((statement) =>
      statement.names.some((name) =>
        this.otherText(statement).every(({ topics }) => !topics.has(name)),
      ),
    );
  }

  /** The less alike two sentences are, the more it takes to call them a conflict. */
  private async modelSeesConflict(pair: StatementPair): Promise<boolean> {
    const [a, b] = pair;
    const near = nearness(a, b);
    if (near >= EDITED || (near >= NEAR && this.swapsNames(pair)))
      return (await this.denies(a, b.text)) || this.denies(b, a.text);
    if (!(await this.denies(a, b.text))) return false;
    if (await this.denies(a, asAddition(b))) return true;
    if (!(await this.denies(b, a.text))) return false;
    const isClose = near >= CLOSE || (near >= NEAR && this.commonTopics(pair).length > 1);
    return isClose || this.denies(b, asAddition(a));
  }

  /** "Pro costs $12" seems to contradict "Free costs nothing", until the rest of the text is read. */
  private async isExplained(pair: StatementPair): Promise<boolean> {
    if (pair.some((statement) => this.supported.has(statement))) return true;
    for (const statement of pair) {
      if (this.otherText(statement).length === 1) continue;
      if ((await this.byOtherText(statement)).entails < SURE) continue;
      this.support(statement);
      return true;
    }
    return false;
  }

  /** Compares each sentence with the one of the other text that shares the most words with it. */
  async compareNearest(): Promise<void> {
    const pairs: StatementPair[] = [];
    for (const statement of this.open.flat()) {
      const nearest = this.nearestTo(statement);
      const isListed = pairs.some((pair) => pair.includes(statement) && pair.includes(nearest!));
      if (nearest && !isListed) pairs.push(longerFirst([statement, nearest]));
    }
    const suspects: StatementPair[] = [];
    for (const pair of pairs) {
      const [a, b] = pair;
      const near = nearness(a, b);
      const common = this.commonTopics(pair);
      const isSameMatter = near >= NEAR || common.length > 0;
      if (isSameMatter && this.numbersConflict(pair)) {
        this.conflicts.push(pair);
        continue;
      }
      if (isSameMatter && (await this.modelSeesConflict(pair))) {
        suspects.push(pair);
        continue;
      }
      const { entails, contradicts } = await this.entail(a.text, b.text);
      if (contradicts > SURE) continue;
      if (entails > LIKELY && (near >= EDITED || this.addsToQuestion(b))) {
        this.support(b);
        this.credit(a, b.text.length / a.text.length);
      }
      // A paraphrase keeps about half of its words.
      for (const one of pair) this.credit(one, (2 * common.length) / one.topics.size);
      if (entails > LIKELY || (near >= CLOSE && contradicts < LIKELY)) this.matches.push(pair);
    }
    for (const pair of suspects) if (!(await this.isExplained(pair))) this.conflicts.push(pair);
  }

  /** The share of a text that the other says too, for the text of which that is more. */
  private get sharedPart(): number {
    const partOf = (text: readonly Statement[], side: number): number => {
      const open = this.open[side]!;
      const verbatim = (text.length - open.length) * VERBATIM_WEIGHT;
      const shared = open.reduce((sum, one) => sum + (this.shared.get(one) ?? 0), 0);
      return (verbatim + shared) / (verbatim + open.length);
    };
    return Math.max(...this.texts.map(partOf));
  }

  get differs(): boolean {
    return this.sharedPart < TOO_LITTLE_SHARED;
  }

  get agrees(): boolean {
    const isShort = this.texts.some(({ length }) => length <= FEW_SENTENCES);
    const enough = isShort ? ENOUGH_SHARED.few : ENOUGH_SHARED.many;
    return this.hasEvidence && this.sharedPart >= enough;
  }

  /** Asks whether the other text entails each sentence, and then each clause, until they agree. */
  async seekAgreement(): Promise<void> {
    const adding = this.open.flat().filter((one) => this.addsToQuestion(one));
    const left = adding.length > 0 ? adding : this.open.flat();
    const neutral: Statement[] = [];
    for (const [tried, statement] of left.sort((a, b) => a.text.length - b.text.length).entries()) {
      if (this.agrees || (tried >= MOST_TRIES_IN_VAIN && this.differs)) return;
      if (this.supported.has(statement)) continue;
      const { entails, contradicts } = await this.byOtherText(statement);
      if (entails > LIKELY) this.support(statement);
      else if (contradicts < SURE) neutral.push(statement);
      if (entails > HINTED) this.creditByModel(statement, entails / LIKELY);
    }
    // Sentences that lean on each other, as with "it" or "this", may follow only as a whole.
    if (this.texts.every((text) => text.length > 1 && lengthOf(text) <= PREMISE_CHARACTERS))
      for (const [side, text] of this.texts.entries()) {
        if (this.agrees) return;
        const { entails } = await this.entail(joined(this.texts[1 - side]!), joined(text));
        if (entails > SURE) for (const statement of text) this.creditByModel(statement, LIKELY);
      }
    for (const statement of neutral)
      for (const clause of clausesOf(statement)) {
        if (this.agrees) return;
        if (!this.addsToQuestion(clause)) continue;
        if ((await this.byOtherText(statement, clause.text)).entails < LIKELY) continue;
        this.creditByModel(statement, 2 / 3);
        break;
      }
  }

  /** In texts that otherwise agree, looks for a conflict between sentences with no words in common. */
  async compareStrays(): Promise<void> {
    if (this.open[0]!.length * this.open[1]!.length > MOST_STRAY_PAIRS) return;
    const isStray = (statement: Statement): boolean =>
      this.open[1 - this.sideOf(statement)]!.every((other) => nearness(statement, other) < STRAY);
    const isDenied = async (statement: Statement): Promise<boolean> =>
      !this.supported.has(statement) && (await this.byOtherText(statement)).contradicts > SURE;
    for (const first of this.open[0]!)
      for (const second of this.open[1]!) {
        const pair = longerFirst([first, second]);
        const [a, b] = pair;
        if (this.numbersConflict(pair)) {
          const isSameMatter =
            (await this.entail(a.text, b.text)).neutral < LIKELY ||
            (await this.entail(b.text, a.text)).neutral < LIKELY;
          if (isSameMatter) this.conflicts.push(pair);
          continue;
        }
        const [stray, other] = isStray(b) ? [b, a] : [a, b];
        if (!isStray(stray) || this.supported.has(other) || !(await isDenied(stray))) continue;
        if ((await this.modelSeesConflict(pair)) && (await isDenied(other)))
          this.conflicts.push(pair);
      }
  }
}

/** Compares two texts of at least one sentence each. `asked` holds the topics of the question. */
export async function compareTexts(
  texts: readonly [readonly Statement[], readonly Statement[]],
  asked: ReadonlySet<string>,
  entail: Entailer,
): Promise<Comparison> {
  const pair = new TextPair(texts, asked, entail);
  const { matches, conflicts } = pair;
  await pair.compareNearest();
  if (conflicts.length === 0) await pair.seekAgreement();
  if (conflicts.length === 0 && pair.agrees) await pair.compareStrays();
  if (conflicts.length > 0) return { relation: 'conflicts', matches, conflicts };
  // The model often fails to see that two reworded sentences give a figure for the same thing.
  if (pair.agrees)
    return { relation: haveRivalFigures(texts) ? undefined : 'same', matches, conflicts };
  return { relation: pair.differs ? 'differs' : undefined, matches, conflicts };
}
