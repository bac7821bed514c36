import type { ReactNode } from 'react';
import { commandFor } from '../../../core/formats/command-line';
import type { ImportChoices } from '../../../core/formats/types';
import type { ImportInput } from '../../../workspace/series';
import { CopyButton } from '../../kit/CopyButton';

interface Props {
  choices: ImportChoices;
  inputs: ImportInput[];
}

/** Shows the command that reads each input as the preview does. */
export function CommandLine({ choices, inputs }: Props): ReactNode {
  const names = inputs.length > 0 ? inputs.map(({ name }) => name) : [undefined];
  const commands = names.map((name) => commandFor(choices, name)).join('\n');
  return (
    <div className="import-command" role="group" aria-label="The same in a terminal">
      <div className="row spread">
        <span className="muted small">
          The same in a terminal{names.includes(undefined) && ', with the text saved as FILE'}.{' '}
          <code>waver check</code> takes these flags too.
        </span>
        <CopyButton compact text={() => commands}>
          Copy command
        </CopyButton>
      </div>
      <pre>{commands}</pre>
    </div>
  );
}
