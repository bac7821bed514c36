import { Pin } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatList, plural } from '../../core/text';
import type { WorkerApi } from '../../worker/client';
import type { LeftBaseline } from '../../workspace/probes';
import { useQuery } from '../data/use-query';
import { Checkbox } from '../kit/Field';
import { Notice } from '../kit/Notice';
import { useStateFor } from '../kit/use-state-for';

interface CarryOver {
  notice: ReactNode;
  /** Call this before the run or the save. It looks again, since the notice may lag behind a key. */
  carry: (api: WorkerApi) => Promise<void>;
}

/** Answers to another question would read as a changed model, so that takes the user's word. */
const isAdvised = (left: LeftBaseline[]): boolean =>
  left.every(({ asksTheSame, isNewSeries }) => asksTheSame && isNewSeries);

/** Tells of the baselines that a change would leave behind, and offers to take them along. */
export function useCarryOver<Input>(
  input: Input | undefined,
  find: (api: WorkerApi, input: Input) => Promise<LeftBaseline[]>,
): CarryOver {
  const { data: left = [] } = useQuery(input, find);
  // A choice holds for the baselines that it was made for, while the user goes on typing.
  const subject = left.map(({ runId, asksTheSame }) => [runId, asksTheSame]);
  const [choice, choose] = useStateFor<boolean | undefined>(subject, undefined);
  const carry = async (api: WorkerApi): Promise<void> => {
    const found = input === undefined ? [] : await find(api, input);
    if (found.length > 0 && (choice ?? isAdvised(found))) await api.baselines.carry(found);
  };
  const [first] = left;
  if (!first) return { carry, notice: null };
  const changes = formatList([...new Set(left.flatMap((each) => each.changes))]);
  const isOne = left.length === 1;
  const isCarried = choice ?? isAdvised(left);
  const notice = (
    <div role="status">
      <Notice tone={isCarried ? 'neutral' : 'warn'} icon={Pin}>
        <p>
          A change to {changes} {first.isNewSeries ? 'starts a new' : 'leads to another'} series
          {isOne
            ? ', which has no baseline'
            : `, and leaves ${plural(left.length, 'baseline')} behind`}
          .
        </p>
        <Checkbox
          label={`Carry the ${isOne ? 'baseline' : 'baselines'} over`}
          checked={isCarried}
          onChange={choose}
        />
      </Notice>
    </div>
  );
  return { carry, notice };
}
