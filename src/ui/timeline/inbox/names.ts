/** Names an item after the rules and series in it. */
import type { EpisodeNoun } from '../../../core/episodes/words';
import { formatSome, plural } from '../../../core/text';
import type { RuleOnSeries } from '../../../core/triage/history';

const MOST_NAMED = 4;

type Member = Pick<RuleOnSeries, 'seriesId' | 'series' | 'probe'> & { rule?: string };

export function listOf(names: readonly string[]): string {
  return formatSome(names, MOST_NAMED);
}

export function nounAmong(members: readonly Member[]): EpisodeNoun {
  return members.every(({ probe }) => probe) ? 'run' : 'episode';
}

export function rulesOf(members: readonly Member[]): string {
  return listOf(members.flatMap(({ rule }) => rule ?? []));
}

/** The prompts of an item that spans a suite. An item on one series has that as its subject instead. */
export function promptsOf(members: readonly Member[]): string[] {
  if (new Set(members.map(({ seriesId }) => seriesId)).size < 2) return [];
  return [...new Set(members.flatMap(({ probe }) => probe?.prompt ?? []))];
}

export function subjectOf(members: readonly Member[]): string {
  const prompts = promptsOf(members);
  const wholes = members.filter(({ probe }) => prompts.length === 0 || !probe?.prompt);
  const whole = listOf(wholes.map(({ series }) => series));
  if (prompts.length === 0) return whole;
  const models = listOf(members.flatMap(({ probe }) => probe?.model ?? []));
  return `${plural(prompts.length, 'prompt')} ${whole ? `of ${whole}` : `(${models})`}`;
}

export function nameOf(members: readonly Member[]): string {
  const rules = rulesOf(members);
  return rules ? `${rules} on ${subjectOf(members)}` : subjectOf(members);
}
