/** What every way to compare answers declares. A new one is a file and a row in `methods.ts`. */

import type { FieldRules } from './field-rules';

/**
 * How two answers stand to each other. They conflict if both cannot hold, as with "Paris" and
 * "Lyon". They only differ if they are other things, such as a refusal and an answer.
 */
export type Relation = 'same' | 'differs' | 'conflicts';

interface MethodWording {
  label: string;
  summary: string;
  /** The words that complete "The answers differ in …". */
  aspect: string;
  /** What a score from this method cannot tell. */
  caveat: string;
}

export interface LocalMethod<Prepared> extends MethodWording {
  needs: 'nothing';
  /** The most characters, over all the answers, that the method can hold in memory at once. */
  mostCharacters?: number;
  /** Reads an answer. This is done once for each, since each answer is in many pairs. */
  prepare(answer: string, prompt: string, fields?: FieldRules): Prepared;
  /** Compares what two of `all` the answers say. It returns undefined where it cannot tell. */
  relate?(a: Prepared, b: Prepared, all: readonly Prepared[]): Relation | undefined;
  /** Compares their wording, from 0 (nothing alike) to 1 (alike), where `relate` does not decide. */
  similarity(a: Prepared, b: Prepared): number;
}

/** The probabilities that a premise entails a hypothesis, contradicts it, or does neither. */
export interface Entailment {
  entails: number;
  contradicts: number;
  neutral: number;
}

/** The downloaded entailment model. */
export type Entailer = (premise: string, hypothesis: string) => Promise<Entailment>;

/** What a method is asked to compare. */
export interface ScoringRequest {
  answers: readonly string[];
  prompt: string;
  fields?: FieldRules;
  /** What the meaning model has found already, by the pair's place. It is not asked about these. */
  settled?: ReadonlyMap<number, Relation | undefined>;
}

/** What a model made of one pair of answers. */
export interface Judgement {
  /** The similarity, from 0 to 1. A pair that was left unscored has none. */
  similarity?: number;
  /** The reason why the pair was left unscored. */
  problem?: string;
}

/** Questions for a judging model. Each is built when its turn comes, since answers can be long. */
export interface JudgeTask {
  count: number;
  questionAt: (index: number) => { system: string; prompt: string };
  /** Returns the similarity that a reply states, if it states one. */
  readReply: (reply: string) => number | undefined;
}

/** What a method may ask of the model that the user chose. The io layer makes the requests. */
export interface ScoringModel {
  embed: (texts: readonly string[]) => Promise<number[][]>;
  judge: (task: JudgeTask) => Promise<Judgement[]>;
}

export interface EndpointMethod extends MethodWording {
  needs: 'endpoint';
  /** The label of the field in which the user names the model. */
  modelLabel: string;
  /** Returns the most requests that so many distinct answers take, retries apart. */
  mostRequests(distinctAnswers: number): number;
  /** Returns a sentence that tells the user what will be sent. */
  describeCost(distinctAnswers: number): string;
  /** Judges each of `pairs`, which are indexes into the distinct `answers`. */
  compare(
    question: { prompt: string; answers: readonly string[]; pairs: [number, number][] },
    model: ScoringModel,
  ): Promise<Judgement[]>;
}

/** A method that needs the downloaded entailment model. Its code stays out of the page's bundle. */
export interface ModelMethod extends MethodWording {
  needs: 'model';
}

export type Method = (MethodWording & { needs: 'nothing' }) | ModelMethod | EndpointMethod;

/** Two answers at least this similar count as the same answer. */
export const SAME_ANSWER = 0.85;
