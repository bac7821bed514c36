import { useState, type ReactNode } from 'react';
import type { PrometheusExport } from '../../../core/rules/prometheus/export';
import { readStep } from '../../../core/rules/prometheus/step';
import type { Rule } from '../../../core/rules/rule';
import { capitalised, formatCount, formatSome, plural } from '../../../core/text';
import { Button } from '../../kit/Button';
import { Dialog } from '../../kit/Dialog';
import { Checkbox, TextField } from '../../kit/Field';
import { Notice } from '../../kit/Notice';
import { Tabs } from '../../kit/Tabs';
import { useNoun } from '../../data/episode-noun';
import { useQuery } from '../../data/use-query';
import { Expectations } from './Expectations';
import { FileActions, FilePreview, TestsActions } from './ExportedFile';
import { Outcomes } from './Outcomes';
import './export.css';

interface Props {
  rules: Rule[];
  /** The series on screen, which is tried first for the unit tests. */
  seriesId: string | undefined;
  onClose: () => void;
}

function Result({ result, total }: { result: PrometheusExport; total: number }): ReactNode {
  const noun = useNoun();
  const [tab, setTab] = useState<string>();
  const { exported, leftOut, counts, rulesFile, testsFiles, gapWarning } = result;
  if (total === 0) return <Notice>There are no rules to export yet.</Notice>;
  const files = [
    ...(rulesFile ? [{ label: 'Alerting rules', file: rulesFile }] : []),
    ...testsFiles.map((file) => ({
      label: testsFiles.length > 1 ? `Unit tests at ${file.step}` : 'Unit tests',
      file,
    })),
  ];
  return (
    <>
      <p className="verbatim">
        <strong>
          {formatCount(counts.whole)} of {plural(total, 'rule')} exported
          {counts.partial > 0 && `, and ${formatCount(counts.partial)} more for some series only`}.
        </strong>{' '}
        {testsFiles.length > 0 && `The unit tests expect what Waver raises on the same ${noun}s.`}
      </p>
      {rulesFile && (
        <>
          <div className="export-files">
            <FileActions label="Alerting rules" file={rulesFile} />
            <TestsActions files={testsFiles} />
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
                      {files.map((file) => (
                        <FilePreview key={file.label} {...file} />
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
  const noun = useNoun();
  const [stepText, setStepText] = useState('');
  const [fillsOnly, setFillsOnly] = useState(false);
  const [takesRough, setTakesRough] = useState(false);
  const step = stepText.trim() ? readStep(stepText) : undefined;
  const stepError = step && 'error' in step ? step.error : undefined;
  const typed = step && 'ms' in step ? { ms: step.ms, overrides: !fillsOnly } : undefined;
  const given = typed ?? (takesRough ? { overrides: false } : undefined);
  // While the step cannot be read there are no files, since they would be for another step.
  const { data, error, pending } = useQuery(
    stepError ? undefined : { rules, seriesId, given },
    async (api, input) => ({
      given: input.given,
      result: await api.prometheus.export(input.rules, input.seriesId, input.given),
    }),
  );
  const result = JSON.stringify(data?.given) === JSON.stringify(given) ? data?.result : undefined;
  const rough = formatSome(result?.roughSteps ?? [], 2);
  return (
    <Dialog
      title="Export to Prometheus"
      wide
      onClose={onClose}
      footer={<Button onClick={onClose}>Done</Button>}
    >
      <div className="export-step">
        <TextField
          label="Step"
          hint={`The time from one ${noun} to the next. Leave it empty to use each series’ own.`}
          placeholder="From the series"
          value={stepText}
          error={stepError}
          onChange={setStepText}
        />
        {step && (
          <Checkbox
            label="Only for series without a regular step"
            checked={fillsOnly}
            onChange={setFillsOnly}
          />
        )}
      </div>
      {error && <Notice tone="critical">{error}</Notice>}
      {rough && (
        <Notice action={<Button onClick={() => setTakesRough(true)}>Use {rough}</Button>}>
          {capitalised(noun)}s come about every {rough}, but not evenly. With each series’ usual
          step the export is approximate: an alert may start or end at another {noun} than here.
        </Notice>
      )}
      {result && <Result result={result} total={rules.length} />}
      {!result && pending && (
        <p className="muted" role="status">
          Writing the rules and their tests…
        </p>
      )}
    </Dialog>
  );
}
