import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ExportedFile } from '../../../core/rules/prometheus/export';
import { Button } from '../../kit/Button';
import { CopyButton } from '../../kit/CopyButton';
import { download } from '../../kit/download';

const COMMENTS = /((?:^ *#.*\n)+)/m;

interface Props {
  label: string;
  file: ExportedFile;
}

export function FileActions({ label, file: { name, text } }: Props): ReactNode {
  const save = (): void => download(new Blob([text], { type: 'application/yaml' }), name, 'yml');
  return (
    <div className="card row spread" role="group" aria-label={label}>
      <div>
        <strong>{label}</strong>
        <p className="muted small">{name}.yml</p>
      </div>
      <div className="row">
        <CopyButton compact text={() => text}>
          Copy
        </CopyButton>
        <Button compact icon={Download} onClick={save}>
          Download
        </Button>
      </div>
    </div>
  );
}

export function FilePreview({ label, file: { name, text } }: Props): ReactNode {
  return (
    <section className="stack tight" aria-label={`Preview of ${label.toLowerCase()}`}>
      <strong>{name}.yml</strong>
      <pre className="export-preview verbatim">
        {text.split(COMMENTS).map((part, index) =>
          index % 2 === 0 ? (
            part
          ) : (
            <span key={index} className="export-comment">
              {part}
            </span>
          ),
        )}
      </pre>
    </section>
  );
}
