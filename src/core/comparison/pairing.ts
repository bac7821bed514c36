/** Finds the prompts that two sides share. */
import { groupBy } from '../group-by';
import { isInstruction, textOf } from '../probes/request';
import type { SideRow } from './types';

/** Scoring grows with the square of the answers, so a prompt that recurs gives only its latest. */
const MOST_SAMPLES = 50;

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

function pooled<Address>(rows: readonly SideRow<Address>[]): SideRow<Address>[] {
  return [...groupBy(rows, askedIn).values()].map((same) => ({
    ...same.at(-1)!,
    samples: same
      .slice(-MOST_SAMPLES)
      .flatMap(({ samples }) => samples)
      .slice(-MOST_SAMPLES),
  }));
}

/**
 * Pairs the rows that ask exactly the same, and then those that say the same, in order. Two sides
 * of one prompt each are a pair whatever they say, since the prompt is then what is compared.
 */
export function pairRows<Address>(
  beforeRows: readonly SideRow<Address>[],
  afterRows: readonly SideRow<Address>[],
): { pairs: RowPair<Address>[]; unpaired: [before: number, after: number] } {
  const [before, after] = [pooled(beforeRows), pooled(afterRows)];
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
  return { pairs, unpaired: [before.length - pairs.length, free.size] };
}
