import { X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { sayPlainly } from '../../../core/episodes/words';
import { formatSome, plural } from '../../../core/text';
import type { AddedSuite } from '../../../workspace/suite-files';
import { useEndpoints } from '../../endpoints/secrets';
import { openImport } from '../../episodes/import/store';
import { Button, IconButton } from '../../kit/Button';
import { deferred } from '../../kit/deferred';
import { Notice } from '../../kit/Notice';
import { addressOf, dismissImported, type ImportedFile } from './import-store';

const EndpointDialog = deferred(
  async () => (await import('../../endpoints/EndpointDialog')).EndpointDialog,
);

function Server({ endpointId, host, isNew, keyEnv }: AddedSuite['servers'][number]): ReactNode {
  const known = useEndpoints().endpoints?.find(({ endpoint }) => endpoint.id === endpointId);
  const [isEditing, setEditing] = useState(false);
  const lacksKey = known && !known.secrets && (known.locked || keyEnv);
  return (
    <li>
      <strong>{host}</strong>, {isNew ? 'a new endpoint' : 'an endpoint that you had'}
      {known?.secrets && ', with your key'}.{' '}
      {lacksKey && (
        <>
          It needs a key{keyEnv && `, which the file calls ${keyEnv}`}.{' '}
          <Button compact onClick={() => setEditing(true)}>
            Enter the key
          </Button>
        </>
      )}
      {isEditing && <EndpointDialog editing={known} onClose={() => setEditing(false)} />}
    </li>
  );
}

export function ImportedNotice({ file }: { file: ImportedFile }): ReactNode {
  const { input, outcome } = file;
  const dismiss = (): void => dismissImported(file);
  const close = <IconButton compact icon={X} label="Dismiss" onClick={dismiss} />;
  if (outcome.kind === 'other') return null;
  if (outcome.kind === 'refused') {
    const choose = (): void => {
      dismiss();
      openImport({ inputs: [input] });
    };
    return (
      <Notice tone="critical" action={close}>
        <p>
          <strong>{input.name ?? 'The text'} was not imported.</strong>{' '}
          {sayPlainly(outcome.message)}
        </p>
        {outcome.hasChoice && (
          <Button compact onClick={choose}>
            Choose how to read it
          </Button>
        )}
      </Notice>
    );
  }
  const link = <a href={addressOf(outcome)}>{outcome.name}</a>;
  if (outcome.kind === 'results') {
    return (
      <Notice action={close}>
        <p>
          Added the answers{outcome.models.length > 0 && ` of ${formatSome(outcome.models, 3)}`} as{' '}
          {link}.
        </p>
        {outcome.warnings.length > 0 && (
          <p className="muted small">{outcome.warnings.map(sayPlainly).join(' ')}</p>
        )}
      </Notice>
    );
  }
  return (
    <Notice action={close}>
      <p>
        Added the suite {link}, with {plural(outcome.prompts, 'prompt')}.{' '}
        {outcome.servers.length > 0
          ? 'The import sent nothing. A run asks:'
          : 'It names no model, so add one to run it.'}
      </p>
      {outcome.servers.length > 0 && (
        <ul className="plain-list stack tight">
          {outcome.servers.map((server) => (
            <Server key={server.endpointId} {...server} />
          ))}
        </ul>
      )}
    </Notice>
  );
}
