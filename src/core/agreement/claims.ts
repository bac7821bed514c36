/** Counts what a run's answers in prose claim, and which of those claims conflict. */
import { shorten } from '../text';
import { contentOf } from './kinds';
import type { StatementPair } from './meaning/compare-texts';
import { numbersConflict } from './meaning/numbers';
import { nearness, statementsIn, type Statement } from './meaning/statements';
import type { ScoringRequest } from './method';
import { pairsOf, type PairScores } from './pairs';
import { contradictEachOther, readSentences, shortAnswerOf, type ParsedAnswer } from './sentences';

/** One thing that some of a run's answers say. */
export interface ClaimTally {
  /** The claim in the words of one answer that makes it. */
  text: string;
  /** The indexes of the answers that make it. */
  answers: number[];
  /** The indexes, in the same list, of the claims that contradict it. */
  conflictsWith: number[];
}

/** What is known of sentences beyond their wording. */
export interface ClaimLinks {
  /** Pairs that say the same, of which the first says at least as much. */
  matches: StatementPair[];
  conflicts: StatementPair[];
}

// Every sentence meets every other, so only the start of long answers is read.
const MOST_SENTENCES = 1000;
const CHARACTERS_READ = 10_000;
// A tally is stored with its run.
const MOST_CLAIMS = 60;
const LONGEST_CLAIM = 300;
const NEAR_IDENTICAL = 0.85;
const SAME_MATTER = 0.5;
const NEAREST_PAIRS_TRIED = 3;
const ARTICLE = /^(?:a|an|the)$/;
const QUALIFIER = /^(?:not?|never|cannot|without|only|if|unless|n?or|might|\D?\d.*)$/;

/** Sentences that say the same. */
interface Claim {
  sentences: Statement[];
  answers: Set<number>;
  rivals: Set<Claim>;
}

type ClaimOf = (sentence: Statement) => Claim;

/** Tells whether one sentence is the other with a few words more, which change nothing. */
function isNearIdentical(a: Statement, b: Statement): boolean {
  const [shorter, longer] = [a, b]
    .map(({ wording }) => wording.split(' ').filter((word) => !ARTICLE.test(word)))
    .sort((one, other) => one.length - other.length) as [string[], string[]];
  let found = 0;
  for (const word of longer)
    if (word === shorter[found]) found++;
    else if (QUALIFIER.test(word)) return false;
  return found === shorter.length;
}

function linksByWording(sentences: readonly Statement[], claimOf: ClaimOf): ClaimLinks {
  const links: ClaimLinks = { matches: [], conflicts: [] };
  const parsed = new Map<Statement, ParsedAnswer>();
  const read = (one: Statement): ParsedAnswer =>
    parsed.get(one) ?? parsed.set(one, readSentences(one.text, '')).get(one)!;
  sentences.forEach((a, at) => {
    for (const b of sentences.slice(at + 1)) {
      const near = nearness(a, b);
      // Two sentences of one answer, such as "Step 1 is…" and "Step 2 is…", hold together.
      if (near < SAME_MATTER || shareAnAnswer(claimOf(a), claimOf(b))) continue;
      if (contradictEachOther(read(a), read(b))) links.conflicts.push([a, b]);
      else if (near >= NEAR_IDENTICAL && isNearIdentical(a, b)) links.matches.push([a, b]);
    }
  });
  return links;
}

const shareAnAnswer = (a: Claim, b: Claim): boolean =>
  [...a.answers].some((answer) => b.answers.has(answer));

/** Finds the sentences in which two answers conflict, when the method gave only its verdict. */
function conflictBetween(
  texts: readonly [Statement[], Statement[]],
  gists: () => (string | undefined)[],
): StatementPair | undefined {
  const [first, second] = texts.map((text, side) =>
    text.filter(({ wording }) => !texts[1 - side]!.some((other) => other.wording === wording)),
  ) as [Statement[], Statement[]];
  if (first.length === 1 && second.length === 1) return [first[0]!, second[0]!];
  const [a, b] = gists().map((gist, side) =>
    [first, second][side]!.find(({ text }) => gist && text.includes(gist)),
  );
  if (a && b && new Set(gists()).size > 1) return [a, b];
  return first
    .flatMap((one) => second.map((other): StatementPair => [one, other]))
    .map((pair) => ({ pair, near: nearness(...pair) }))
    .filter(({ near }) => near > 0)
    .sort((one, other) => other.near - one.near)
    .slice(0, NEAREST_PAIRS_TRIED)
    .find(({ pair }) => numbersConflict(pair, texts))?.pair;
}

/** A claim in dispute takes in only sentences on its side of that dispute, and no vaguer ones. */
function canJoin(a: Claim, b: Claim): boolean {
  if (a === b || a.rivals.has(b) || shareAnAnswer(a, b)) return false;
  return a.rivals.size + b.rivals.size === 0 || [...a.rivals].some((rival) => b.rivals.has(rival));
}

function listed(claims: readonly Claim[]): ClaimTally[] {
  const kept = claims
    .toSorted((a, b) => +!a.rivals.size - +!b.rivals.size || b.answers.size - a.answers.size)
    .slice(0, MOST_CLAIMS);
  return kept.map(({ sentences, answers, rivals }) => ({
    // The shortest wording claims the least, so it is the one that all its answers stand behind.
    text: shorten(
      sentences.reduce((a, b) => (b.text.length < a.text.length ? b : a)).text,
      LONGEST_CLAIM,
    ),
    answers: [...answers].sort((a, b) => a - b),
    conflictsWith: kept.flatMap((other, at) => (rivals.has(other) ? at : [])),
  }));
}

/** Tallies the claims of the answers in sentences, by their wording and by `links`. */
export function tallyLinkedClaims(
  { answers, prompt }: ScoringRequest,
  pairs: PairScores,
  links: ClaimLinks,
): ClaimTally[] {
  const texts = answers.map((answer) =>
    contentOf(answer, prompt).kind === 'sentences'
      ? statementsIn(answer.slice(0, CHARACTERS_READ)).slice(0, MOST_SENTENCES / answers.length)
      : [],
  );
  const claims = new Map<string, Claim>();
  const claimOf: ClaimOf = ({ wording }) => claims.get(wording)!;
  texts.forEach((text, answer) => {
    for (const one of text) {
      if (!claims.has(one.wording))
        claims.set(one.wording, { sentences: [one], answers: new Set(), rivals: new Set() });
      claimOf(one).answers.add(answer);
    }
  });
  const isTallied = (pair: StatementPair): boolean => pair.every(claimOf);
  const oppose = ([a, b]: StatementPair): void => {
    claimOf(a).rivals.add(claimOf(b));
    claimOf(b).rivals.add(claimOf(a));
  };
  const worded = linksByWording(
    [...claims.values()].map(({ sentences }) => sentences[0]!),
    claimOf,
  );
  [...links.conflicts.filter(isTallied), ...worded.conflicts].forEach(oppose);

  const gists = new Map<number, string | undefined>();
  const gistAt = (at: number): string | undefined => {
    if (!gists.has(at))
      gists.set(at, shortAnswerOf(readSentences(answers[at]!.slice(0, CHARACTERS_READ), prompt)));
    return gists.get(at);
  };
  const matches = [...worded.matches, ...links.matches.filter(isTallied)];
  const [conflicting, unassessed] = [new Set(pairs.conflicts), new Set(pairs.unassessed)];
  let searches = 0;
  pairsOf([...answers.keys()]).forEach(([first, second], place) => {
    const [a, b] = [texts[first]!, texts[second]!];
    const agree = pairs.conflicts && pairs.normalized[place] === 0 && !unassessed.has(place);
    if (agree && a.length === 1 && b.length === 1) matches.push([a[0]!, b[0]!]);
    if (!conflicting.has(place)) return;
    if (a.some((one) => [...claimOf(one).rivals].some((rival) => rival.answers.has(second))))
      return;
    // Many answers that all conflict would take seconds, for more claims than are listed.
    if (a.length * b.length > 1 && ++searches > MOST_CLAIMS) return;
    const found = conflictBetween([a, b], () => [gistAt(first), gistAt(second)]);
    if (found) oppose(found);
  });

  for (const pair of matches.sort((a, b) => nearness(...b) - nearness(...a))) {
    const [kept, joined] = [claimOf(pair[0]), claimOf(pair[1])];
    if (!canJoin(kept, joined)) continue;
    kept.sentences.push(...joined.sentences);
    for (const answer of joined.answers) kept.answers.add(answer);
    for (const rival of joined.rivals) {
      rival.rivals.delete(joined);
      rival.rivals.add(kept);
      kept.rivals.add(rival);
    }
    for (const { wording } of joined.sentences) claims.set(wording, kept);
  }
  // A sentence that says two things joined one claim, but its answer makes the other too.
  for (const [fuller, part] of links.matches.filter(isTallied)) {
    if (claimOf(part).rivals.size > 0) continue;
    texts.forEach((text, answer) => {
      if (text.some(({ wording }) => wording === fuller.wording)) claimOf(part).answers.add(answer);
    });
  }
  return listed([...new Set(claims.values())]);
}

/** Lists the claims, those in conflict first and then those that the most answers make. */
export function tallyClaims(request: ScoringRequest, pairs: PairScores): ClaimTally[] {
  return pairs.claims ?? tallyLinkedClaims(request, pairs, { matches: [], conflicts: [] });
}
