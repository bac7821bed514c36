/** The method `meaning`: the entailment model settles what `answer` left open. */
import type { Task } from '../../task';
import { formatCount, messageOf } from '../../text';
import { ReadAnswer, textsLeft } from '../answer';
import { tallyLinkedClaims, type ClaimLinks } from '../claims';
import type { OpenTexts } from '../data';
import type { Entailer, Relation, ScoringRequest } from '../method';
import { pairsOf, type PairScores } from '../pairs';
import { compareTexts } from './compare-texts';
import { isEnglish } from './english';
import { rememberingEntailer } from './remembering';
import { statementsIn, topicsAsked, type Statement } from './statements';

const MOST_CHARACTERS = 6000;
const MOST_SENTENCES = 50;
/** Two such sentences fit in the 512 tokens that the model reads. */
const LONGEST_SENTENCE = 900;
/** This is about ten minutes of work. Pairs grow with the square of the answers. */
export const MOST_CALLS = 3000;

const TOO_LONG = `The meaning model reads answers of at most ${formatCount(MOST_CHARACTERS)} characters in ${MOST_SENTENCES} sentences, none longer than ${LONGEST_SENTENCE} characters.`;
const NOT_ENGLISH = 'The meaning model reads only English.';
export const UNCLEAR =
  'The meaning model found no conflict, but could not confirm that the answers agree.';
const TOO_MANY = `The meaning model stopped after ${formatCount(MOST_CALLS)} comparisons of sentences. Take fewer samples, or ask for shorter answers.`;

const ASKS_FOR_FACTS = /^(?:why|how|what (?:is|are)|explain|compare)\b/i;

class OutOfCalls extends Error {}

function remembering<Value>(make: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, make(key));
    return known.get(key)!;
  };
}

function askingOnce(entail: Entailer, signal: AbortSignal): Entailer {
  let calls = 0;
  return rememberingEntailer(async (premise, hypothesis) => {
    if (++calls > MOST_CALLS) throw new OutOfCalls();
    const reply = await entail(premise, hypothesis);
    signal.throwIfAborted();
    return reply;
  });
}

/** Returns a text's sentences, or the reason why the model cannot read them. */
function readForModel(text: string): Statement[] | string {
  if (text.length > MOST_CHARACTERS) return TOO_LONG;
  const statements = statementsIn(text);
  if (statements.length === 0 || !isEnglish(statements)) return NOT_ENGLISH;
  const isTooLong =
    statements.length > MOST_SENTENCES ||
    statements.some((statement) => statement.text.length > LONGEST_SENTENCE);
  return isTooLong ? TOO_LONG : statements;
}

interface OpenPair {
  /** The pair's place in `normalized`. */
  place: number;
  /** How far apart its answers are in the run. */
  gap: number;
  texts: OpenTexts[];
}

/** Neighbours come first, so that work which stops early has covered every answer alike. */
function openPairs({ answers, prompt, fields }: ScoringRequest, found: PairScores): OpenPair[] {
  const readingOf = remembering((answer) => new ReadAnswer(answer, prompt, fields));
  const unassessed = new Set(found.unassessed);
  return pairsOf([...answers.keys()])
    .map(([first, second], place): OpenPair => {
      const [a, b] = [readingOf(answers[first]!), readingOf(answers[second]!)];
      const hasFreeText = a !== b && a.fields && found.normalized[place] === 0;
      const texts = unassessed.has(place) || hasFreeText ? textsLeft(a, b) : [];
      return { place, gap: second - first, texts };
    })
    .filter(({ texts }) => texts.length > 0)
    .sort((a, b) => a.gap - b.gap);
}

/** Joins what was found for each open text of a pair. */
function relationOf(found: { mustAgree: boolean; relation?: Relation }[]): Relation | undefined {
  if (found.some(({ relation }) => relation === 'conflicts')) return 'conflicts';
  const deciding = found.filter(({ mustAgree }) => mustAgree).map(({ relation }) => relation);
  if (deciding.includes('differs')) return 'differs';
  return deciding.includes(undefined) ? undefined : 'same';
}

/** Starts from what `answer` found. Only a cancel throws: a model that fails leaves a `problem`. */
export async function refineByMeaning(
  request: ScoringRequest,
  found: PairScores,
  entail: Entailer,
  { signal, report }: Task,
): Promise<PairScores> {
  const ask = askingOnce(entail, signal);
  const asked = topicsAsked(request.prompt);
  const isQuestion = ASKS_FOR_FACTS.test(request.prompt.trim());
  const isOnTopic = (text: Statement[]): boolean =>
    text.some(({ topics }) => [...topics].some((topic) => asked.has(topic)));
  const read = remembering(readForModel);
  const links: ClaimLinks = { matches: [], conflicts: [] };
  const limits = new Set<string>();

  const known = remembering(() => new Map<string, Relation | undefined>());

  const relate = async ({ texts, mustAgree }: OpenTexts): Promise<Relation | undefined> => {
    const [first, second] = texts.toSorted() as [string, string];
    const [a, b] = [read(first), read(second)];
    if (typeof a === 'string' || typeof b === 'string') {
      if (mustAgree) limits.add(typeof a === 'string' ? a : (b as string));
      return undefined;
    }
    if (!known(first).has(second)) {
      const { relation, matches, conflicts } = await compareTexts([a, b], asked, ask);
      // Two replies to one question can say the same without a word or an entailment in common.
      const mayAgree = relation === 'differs' && isQuestion && [a, b].every(isOnTopic);
      known(first).set(second, mayAgree ? undefined : relation);
      links.matches.push(...matches);
      links.conflicts.push(...conflicts);
    }
    const relation = known(first).get(second);
    if (mustAgree && !relation) limits.add(UNCLEAR);
    return relation;
  };

  let problem: string | undefined;
  const normalized = [...found.normalized];
  const [unassessed, conflicts] = [new Set(found.unassessed), new Set(found.conflicts)];
  const settle = (place: number, relation: Relation | undefined): void => {
    if (!relation) return;
    normalized[place] = Number(relation !== 'same');
    unassessed.delete(place);
    if (relation === 'conflicts') conflicts.add(place);
  };
  const { settled } = request;
  const open = openPairs(request, found);
  for (const { place } of open) settle(place, settled?.get(place));
  const pairs = open.filter(({ place }) => !settled?.has(place));
  try {
    for (const [done, { place, texts }] of pairs.entries()) {
      report({ label: 'Checking meaning', fraction: done / pairs.length });
      const relations = [];
      for (const one of texts) relations.push({ ...one, relation: await relate(one) });
      settle(place, relationOf(relations));
    }
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof OutOfCalls) limits.add(TOO_MANY);
    else problem = messageOf(error);
  }

  const scores: PairScores = {
    method: 'meaning',
    normalized,
    unassessed: [...unassessed],
    conflicts: [...conflicts].sort((a, b) => a - b),
  };
  if (links.matches.length + links.conflicts.length > 0) {
    const claims = tallyLinkedClaims(request, scores, links);
    if (claims.length > 0) scores.claims = claims;
  }
  if (limits.size > 0) scores.limit = [...limits].join(' ');
  if (problem !== undefined) scores.problem = problem || 'The meaning model failed.';
  return scores;
}
