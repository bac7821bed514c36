/** Finds the prompts that two sides share. */
import { groupBy } from '../group-by';
import { isInstruction, textOf } from '../probes/request';
import { NUMBER_LIMITS } from '../probes/settings';
import type { SideRow } from './types';

/** Scoring grows with the square of the answers, so a prompt that recurs gives only its latest. */
export const MOST_SAMPLES = NUMBER_LIMITS.samples.max;

export type RowPair<Address> = [before: SideRow<Address>, after: SideRow<Address>];

/** Conversations that only end alike are other prompts. A changed system prompt is what is compared. */
export function saidIn({ prompt, messages }: Pick<SideRow, 'prompt' | 'messages'>): string {
  const said = messages?.filter((message) => !isInstruction(message)).map(textOf) ?? [prompt];
  return JSON.stringify(said.map((text) => text.trim()));
}

function askedIn(row: SideRow): string {
  const instructions = row.messages?.filter(isInstruction).map(textOf) ?? [];
  return JSON.stringify([saidIn(row), instructions, row.tools, row.toolChoice, row.responseFormat]);
}

/** Takes the latest of rows that ask the same, and an even choice from one that is too long alone. */
function pooled<Address>(same: readonly SideRow<Address>[]): SideRow<Address> {
  const last = same.at(-1)!;
  const step = last.samples.length / MOST_SAMPLES;
  const samples =
    step > 1
      ? Array.from({ length: MOST_SAMPLES }, (_, at) => last.samples[Math.floor(at * step)]!)
      : same
          .slice(-MOST_SAMPLES)
          .flatMap((row) => row.samples)
          .slice(-MOST_SAMPLES);
  return { ...last, samples };
}

/**
 * Pairs the rows that ask exactly the same, and then those that say the same, in order. Two sides
 * of one prompt each are a pair whatever they say, since the prompt is then what is compared.
 */
export function pairRows<Address>(
  beforeRows: readonly SideRow<Address>[],
  afterRows: readonly SideRow<Address>[],
): { pairs: RowPair<Address>[]; unpaired: [before: number, after: number]; thinned: number } {
  const sides = [beforeRows, afterRows].map((rows) => [...groupBy(rows, askedIn).values()]);
  const [before, after] = [sides[0]!.map(pooled), sides[1]!.map(pooled)];
  const isThinned = (same: readonly SideRow[]): boolean =>
    same.reduce((sum, { samples }) => sum + samples.length, 0) > MOST_SAMPLES;
  const thinned = Math.max(...sides.map((side) => side.filter(isThinned).length));
  const partners = new Map<SideRow<Address>, SideRow<Address>>();
  const free = new Set(after);
  const isSingle = before.length === 1 && after.length === 1;
  for (const keyOf of isSingle ? [() => ''] : [askedIn, saidIn]) {
    const waiting = groupBy([...free].reverse(), keyOf);
    for (const row of before) {
      const partner = partners.has(row) ? undefined : waiting.get(keyOf(row))?.pop();
      if (partner && free.delete(partner)) partners.set(row, partner);
    }
  }
  const pairs = before.flatMap((row): RowPair<Address>[] =>
    partners.has(row) ? [[row, partners.get(row)!]] : [],
  );
  return { pairs, unpaired: [before.length - pairs.length, free.size], thinned };
}
