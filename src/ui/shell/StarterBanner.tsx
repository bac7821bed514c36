import { useState, type ReactNode } from 'react';
import { useQuery } from '../data/use-query';
import { useTask } from '../data/use-task';
import { Button } from '../kit/Button';
import { deferred } from '../kit/deferred';
import { Notice } from '../kit/Notice';

const StarterOfferDialog = deferred(
  async () => (await import('../rules/StarterOfferDialog')).default,
);

/** Offers the starter rules to a workspace of an earlier release, until its user answers. */
export function StarterBanner(): ReactNode {
  const { data: offer } = useQuery(null, (api) => api.rules.starterOffer());
  const [state, setState] = useState<'reviewing' | 'dismissed'>();
  const answering = useTask();
  if (!offer || state === 'dismissed') return null;
  const dismiss = (): void => {
    // A full disk cannot store the answer, and the offer must not stay in the way meanwhile.
    setState('dismissed');
    void answering.run((api) => api.rules.answerOffer('dismiss'));
  };
  return (
    <>
      <Notice>
        <div className="row">
          Four quieter starter rules warn of a real change, and keep silent on a wobble.
          <Button compact onClick={() => setState('reviewing')}>
            Review the rules
          </Button>
          <Button compact variant="quiet" onClick={dismiss}>
            No, thanks
          </Button>
        </div>
      </Notice>
      {state === 'reviewing' && (
        <StarterOfferDialog {...offer} onClose={() => setState(undefined)} />
      )}
    </>
  );
}
