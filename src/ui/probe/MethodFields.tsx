import type { ReactNode } from 'react';
import { endpointMethod, METHOD_IDS, METHODS } from '../../core/agreement/methods';
import { endpointLabel } from '../../core/probes/identity';
import type { ProbeSettings } from '../../core/probes/settings';
import { deferred } from '../kit/deferred';
import { SelectField, TextField } from '../kit/Field';
import { useWorkspace } from '../data/workspace';
import { useEndpoints } from '../endpoints/secrets';
import { methodName } from './result/names';

export type Scoring = Pick<ProbeSettings, 'method' | 'scorer'>;

const ModelOffer = deferred(async () => (await import('../models/ModelOffer')).ModelOffer);

const METHOD_OPTIONS = METHOD_IDS.map((value) => ({
  value,
  label: methodName(value),
}));

interface Props {
  scoring: Scoring;
  error?: string;
  onChange: (scoring: Scoring) => void;
}

export function MethodFields({ scoring: { method, scorer }, error, onChange }: Props): ReactNode {
  const endpoints = useEndpoints().endpoints?.map(({ endpoint }) => endpoint) ?? [];
  const hasModel = useWorkspace((state) => state.models.meaning !== undefined);
  const modelLabel = endpointMethod(method)?.modelLabel;
  const needsScorer = modelLabel !== undefined;
  const chooseScorer = (endpointId: string): void => {
    const model = endpoints.find(({ id }) => id === endpointId)?.model;
    onChange({ method, scorer: model === undefined ? undefined : { endpointId, model } });
  };
  return (
    <>
      <SelectField
        label="Method"
        value={method}
        options={METHOD_OPTIONS}
        hint={METHODS[method]?.summary}
        error={needsScorer ? undefined : error}
        onChange={(next) => onChange({ method: next, scorer: endpointMethod(next) && scorer })}
      />
      {method === 'meaning' && !hasModel && (
        <div className="stack tight">
          <p className="small">
            <strong>This method needs its model.</strong> Without it, prose is not assessed.
          </p>
          <ModelOffer id="meaning" />
        </div>
      )}
      {needsScorer && (
        <SelectField
          label="Compared at"
          value={scorer?.endpointId ?? ''}
          options={[
            { value: '', label: 'Choose an endpoint' },
            ...endpoints.map((endpoint) => ({
              value: endpoint.id,
              label: endpointLabel(endpoint),
            })),
          ]}
          hint="The answers are sent there."
          error={error}
          onChange={chooseScorer}
        />
      )}
      {needsScorer && scorer && (
        <TextField
          label={modelLabel}
          required
          value={scorer.model}
          onChange={(model) => onChange({ method, scorer: { ...scorer, model } })}
        />
      )}
    </>
  );
}
