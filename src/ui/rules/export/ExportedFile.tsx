import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PrometheusExport } from '../../../core/rules/prometheus/export';
import type { ExportedFile } from '../../../core/rules/prometheus/files';
import { Button } from '../../kit/Button';
import { CopyButton } from '../../kit/CopyButton';
import { download } from '../../kit/download';

const COMMENTS = /((?:^ *#.*\n)+)/m;

interface Props {
  label: string;
  file: ExportedFile;
}

function save({ name, text }: ExportedFile): void {
  download(new Blob([text], { type: 'application/yaml' }), name, 'yml');
}

function FileCard({
  label,
  detail,
  children,
}: {
  label: string;
  detail: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="card row spread" role="group" aria-label={label}>
      <div>
        <strong>{label}</strong>
        <p className="muted small">{detail}</p>
      </div>
      <div className="row">{children}</div>
    </div>
  );
}

export function FileActions({ label, file }: Props): ReactNode {
  return (
    <FileCard label={label} detail={`${file.name}.yml`}>
      <CopyButton compact text={() => file.text}>
        Copy
      </CopyButton>
      <Button compact icon={Download} onClick={() => save(file)}>
        Download
      </Button>
    </FileCard>
  );
}

export function TestsActions({ files }: { files: PrometheusExport['testsFiles'] }): ReactNode {
  const label = 'Unit tests';
  if (files.length < 2) return files[0] && <FileActions label={label} file={files[0]} />;
  return (
    <FileCard label={label} detail="A file for each step">
      {files.map((file) => (
        <Button
          key={file.step}
          compact
          icon={Download}
          aria-label={`Download ${file.name}.yml`}
          onClick={() => save(file)}
        >
          {file.step}
        </Button>
      ))}
    </FileCard>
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
