import { useState, type ReactNode } from 'react';
import { DEFAULT_EMA_WEIGHT } from '../../core/episodes/from-scores';
import { inSentence, WORDS } from '../../core/episodes/words';
import { Button } from '../kit/Button';
import { Notice } from '../kit/Notice';
import { NumberField } from '../kit/NumberField';
import { Term } from '../kit/Term';
import { ActionDialog } from '../shell/ActionDialog';
import { useQuery } from '../data/use-query';
import { afterChart } from './chart-first';

export function DeriveOffer({ seriesId }: { seriesId: string }): ReactNode {
  const canDerive = useQuery(seriesId, (api, id) =>
    afterChart(() => api.episodes.canDerive(id)),
  ).data;
  const [asking, setAsking] = useState(false);
  const [weight, setWeight] = useState(DEFAULT_EMA_WEIGHT);
  return (
    <>
      {canDerive && (
        <Notice
          action={
            <Button compact onClick={() => setAsking(true)}>
              Derive…
            </Button>
          }
        >
          Episodes here came without <Term name="EMA" /> or <Term name="AL" />. Waver can work them
          out from their disagreement.
        </Notice>
      )}
      {asking && (
        <ActionDialog
          title={`Derive ${inSentence(WORDS.ema)} and ${inSentence(WORDS.al)}`}
          action="Derive"
          work={(api, task) => api.episodes.derive(seriesId, weight, task)}
          onClose={() => setAsking(false)}
        >
          <p>
            Only missing values are filled in, with Waver’s own formulas, and labelled as computed
            by Waver. Imported values stay as they are.
          </p>
          <NumberField
            label="Weight of the newest episode"
            hint="Higher follows the disagreement more closely; lower is smoother."
            min={0.01}
            max={1}
            value={weight}
            onChange={setWeight}
          />
        </ActionDialog>
      )}
    </>
  );
}
