import { Grid3x3, Pencil, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { toolsInWords } from '../../core/probes/request';
import { formatCount, plural } from '../../core/text';
import type { SuiteSummary } from '../../workspace/suites';
import { Badge } from '../kit/Badge';
import { Button, IconButton } from '../kit/Button';
import { EmptyState } from '../kit/EmptyState';
import { Notice } from '../kit/Notice';
import { EditNotice } from '../monitors/EditNotice';
import { methodName } from '../probe/result/names';
import { ActionDialog } from '../shell/ActionDialog';
import { go, href } from '../shell/address';
import { DraftNotice } from './editor/DraftNotice';
import { keepDraft } from './editor/drafts';
import { ExportMenu } from './files/ExportMenu';
import { useLiveSuite } from './suite-run-store';
import { SuiteHeading } from './SuiteHeading';
import { SuiteResults } from './SuiteResults';
import { SuiteRunner } from './SuiteRunner';

/** What to do next, by the number of columns. */
const NEXT_STEPS = [
  'Choose Add a model. Each prompt gets a row here, and each model a column.',
  'Run it now, or first add what to compare it with: another model, or a copy of the column with its own system prompt or settings.',
  'Choose Run suite. Each later column is compared with the first, and the verdict appears here.',
];

interface Props {
  suite: SuiteSummary;
  /** The suite run that the address names. */
  runId?: string;
  /** Whether the suite's list of runs may yet gain that one. */
  pending: boolean;
}

export function SuiteView({ suite, runId, pending }: Props): ReactNode {
  const { id, name, prompts, settings, runs, columns } = suite;
  const [isDeleting, setDeleting] = useState(false);
  const running = useLiveSuite((live) => live.running && live.suiteId === id);
  const shown = runs.find((run) => run.id === runId) ?? runs[0];
  const facts = [
    plural(prompts, 'prompt'),
    `${settings.samples} samples each`,
    `temperature ${settings.temperature}`,
    `token cap ${formatCount(settings.maxTokens)}`,
    `method: ${methodName(settings.method)}`,
    ...toolsInWords(settings),
  ];

  return (
    <>
      <SuiteHeading
        title={name}
        badge={suite.sample && <Badge>Sample</Badge>}
        facts={facts.join(' · ')}
      >
        <Button
          compact
          icon={Pencil}
          disabled={running}
          onClick={() => go(href('suites', { suite: id, tab: 'edit' }))}
        >
          Edit
        </Button>
        <ExportMenu compact suiteId={id} suiteName={name} suiteRunId={shown?.id} />
        <IconButton
          compact
          icon={Trash2}
          label="Delete the suite"
          disabled={running}
          onClick={() => setDeleting(true)}
        />
      </SuiteHeading>
      {suite.sample && (
        <p className="muted">
          The sample’s answers were recorded from real small models. Its prompts are synthetic, and
          its expected answers model-labelled.
        </p>
      )}
      <DraftNotice suiteId={id} />
      <SuiteRunner suite={suite} />
      {runId && shown && shown.id !== runId && !pending && (
        <Notice>That run of the suite is no longer stored. This is the latest.</Notice>
      )}
      {shown ? (
        <SuiteResults {...{ suite, shown }} />
      ) : (
        <EmptyState
          icon={Grid3x3}
          title={running ? 'Waiting for the first answers' : 'Not run yet'}
        >
          {running
            ? 'You can use other screens meanwhile.'
            : NEXT_STEPS[Math.min(2, columns.length)]}
        </EmptyState>
      )}
      {isDeleting && (
        <ActionDialog
          danger
          title={`Delete ${name}?`}
          action="Delete"
          work={async (api) => {
            await api.suites.remove(id);
            keepDraft(id, undefined);
            go(href('suites'), 'replace');
          }}
          onClose={() => setDeleting(false)}
        >
          <p>
            This deletes its list of {plural(prompts, 'prompt')} and its grids, and cannot be
            undone. The answers stay under History, and the series under Episodes.
          </p>
          <EditNotice edit={{ collection: 'suites', id }} />
        </ActionDialog>
      )}
    </>
  );
}
