import { useState, type ReactNode } from 'react';
import type { PrometheusExport } from '../../../core/rules/prometheus/export';
import type { Rule } from '../../../core/rules/rule';
import { formatCount, plural } from '../../../core/text';
import { Button } from '../../kit/Button';
import { Dialog } from '../../kit/Dialog';
import { Notice } from '../../kit/Notice';
import { Tabs } from '../../kit/Tabs';
import { useQuery } from '../../data/use-query';
import { Expectations } from './Expectations';
import { FileActions, FilePreview } from './ExportedFile';
import { Outcomes } from './Outcomes';
import './export.css';

interface Props {
  rules: Rule[];
  /** The series that gives the step and the unit tests. */
  seriesId: string | undefined;
  onClose: () => void;
}

function Result({ result }: { result: PrometheusExport & { seriesName?: string } }): ReactNode {
  const [tab, setTab] = useState<string>();
  const { exported, leftOut, rulesFile, testsFile, seriesName, gapWarning } = result;
  const total = exported.length + leftOut.length;
  if (total === 0) return <Notice>There are no rules to export yet.</Notice>;
  const files = [
    { id: 'alerts', label: 'Alerting rules', file: rulesFile },
    { id: 'tests', label: 'Unit tests', file: testsFile },
  ].flatMap(({ file, ...rest }) => (file ? [{ file, ...rest }] : []));
  return (
    <>
      <p className="verbatim">
        <strong>
          {formatCount(exported.length)} of {plural(total, 'rule')} exported.
        </strong>{' '}
        {testsFile && `The unit tests expect what Waver raises on “${seriesName}”.`}
        {seriesName === undefined && 'Choose a series under the editor to get unit tests too.'}
      </p>
      {rulesFile && (
        <>
          <div className="export-files">
            {files.map(({ id, ...file }) => (
              <FileActions key={id} {...file} />
            ))}
          </div>
          <Notice tone="warn">{gapWarning}</Notice>
        </>
      )}
      <Tabs
        label="Parts of the export"
        current={tab}
        onChange={setTab}
        tabs={[
          {
            id: 'rules',
            label: 'Rules',
            content: <Outcomes exported={exported} leftOut={leftOut} />,
          },
          ...(rulesFile
            ? [
                { id: 'setup', label: 'Metrics and setup', content: <Expectations {...result} /> },
                {
                  id: 'files',
                  label: 'Preview',
                  content: (
                    <div className="stack">
                      {files.map(({ id, ...file }) => (
                        <FilePreview key={id} {...file} />
                      ))}
                    </div>
                  ),
                },
              ]
            : []),
        ]}
      />
    </>
  );
}

export function PrometheusDialog({ rules, seriesId, onClose }: Props): ReactNode {
  const { data, error } = useQuery({ rules, seriesId }, (api, input) =>
    api.prometheus.export(input.rules, input.seriesId),
  );
  return (
    <Dialog
      title="Export to Prometheus"
      wide
      onClose={onClose}
      footer={<Button onClick={onClose}>Done</Button>}
    >
      {error && <Notice tone="critical">{error}</Notice>}
      {data && <Result result={data} />}
      {!data && !error && (
        <p className="muted" role="status">
          Writing the rules and their tests…
        </p>
      )}
    </Dialog>
  );
}
