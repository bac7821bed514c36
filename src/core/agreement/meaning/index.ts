/** The method `meaning`: the entailment model settles what `answer` left open. */
import type { Task } from '../../task';
import { messageOf } from '../../text';
import { Reading, textsLeft } from '../answer';
import type { Entailer, Entailment, ScoringRequest } from '../method';
import { pairsOf, type PairScores } from '../pairs';

const LIKELY = 0.8;

/** Starts from what `answer` found. Only a cancel throws: a model that fails leaves a `problem`. */
export async function refineByMeaning(
  { answers, prompt, fields }: ScoringRequest,
  found: PairScores,
  entail: Entailer,
  { signal, report }: Task,
): Promise<PairScores> {
  const known = new Map<string, Entailment>();
  const ask: Entailer = async (premise, hypothesis) => {
    const key = JSON.stringify([premise, hypothesis]);
    if (!known.has(key)) known.set(key, await entail(premise, hypothesis));
    signal.throwIfAborted();
    return known.get(key)!;
  };
  const normalized = [...found.normalized];
  const [unassessed, conflicts] = [new Set(found.unassessed), [...(found.conflicts ?? [])]];
  const pairs = pairsOf(answers.map((answer) => new Reading(answer, prompt, fields)));
  let problem: string | undefined;
  try {
    for (const [place, [a, b]] of pairs.entries()) {
      const open = textsLeft(a, b);
      if (open.length === 0) continue;
      report({ label: 'Checking meaning', fraction: place / pairs.length });
      let [differs, conflict] = [false, false];
      for (const { texts, mustAgree } of open) {
        const both = [await ask(texts[0], texts[1]), await ask(texts[1], texts[0])];
        conflict ||= both.every(({ contradicts }) => contradicts > LIKELY);
        differs ||= mustAgree && !both.some(({ entails }) => entails > LIKELY);
      }
      normalized[place] = Number(conflict || differs);
      unassessed.delete(place);
      if (conflict) conflicts.push(place);
    }
  } catch (error) {
    signal.throwIfAborted();
    problem = messageOf(error);
  }
  return {
    method: 'meaning',
    normalized,
    unassessed: [...unassessed],
    conflicts: conflicts.sort((a, b) => a - b),
    ...(problem ? { problem } : {}),
  };
}
