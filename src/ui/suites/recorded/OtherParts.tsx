import type { ReactNode } from 'react';
import { formatCount, plural } from '../../../core/text';
import type { RecordedOutline } from '../../../workspace/recorded-runs';
import { useQuery } from '../../data/use-query';
import { Button } from '../../kit/Button';
import { Notice } from '../../kit/Notice';
import { useAddress } from '../../shell/address';
import { partInWords, showOther } from './RecordedChoices';

/** Says that the grid is only a part of its run, and where else a search finds something. */
export function OtherParts({ outline }: { outline: RecordedOutline }): ReactNode {
  const { choice, parts, prompts } = outline;
  const search = useAddress().params.q?.trim();
  const { data, error, pending } = useQuery(search ? { choice, search } : undefined, (api, input) =>
    api.recorded.matches(input.choice, input.search),
  );
  const elsewhere = (pending ? [] : (data ?? []))
    .map((count, index) => ({ count, part: index + 1 }))
    .filter(({ count, part }) => count > 0 && part !== choice.part);
  const next = elsewhere.find(({ part }) => part > choice.part) ?? elsewhere[0];
  const total = elsewhere.reduce((sum, { count }) => sum + count, 0);
  const found = `The search finds ${next ? plural(total, 'prompt') : 'nothing'} among the others.`;
  const show = next && (
    <Button compact onClick={() => showOther({ run: choice.run, part: next.part })}>
      Show {partInWords(parts[next.part - 1]!)}
    </Button>
  );
  return (
    <Notice action={show}>
      The grid, its figures and its filters cover prompts {partInWords(parts[choice.part - 1]!)} of{' '}
      {formatCount(prompts)}.{' '}
      <span role="status">{search && (error ?? (pending ? 'Searching the others…' : found))}</span>
    </Notice>
  );
}
