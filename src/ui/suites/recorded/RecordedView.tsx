import { ChartLine, GitCompareArrows, ListPlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatCount, formatList, plural } from '../../../core/text';
import type { RecordedOutline } from '../../../workspace/recorded-runs';
import { useQuery } from '../../data/use-query';
import { useTask } from '../../data/use-task';
import { UndoOffer } from '../../episodes/import/UndoAppend';
import { Badge } from '../../kit/Badge';
import { Button, LinkButton } from '../../kit/Button';
import { Notice } from '../../kit/Notice';
import { TaskProgress } from '../../kit/TaskProgress';
import { go, href, setParams, useAddress } from '../../shell/address';
import { Results } from '../grid/Results';
import { SuiteHeading } from '../SuiteHeading';
import { OtherParts } from './OtherParts';
import { RecordedChoices } from './RecordedChoices';
import { useRecordedDatasets } from './RecordedList';

/** A comparison reads both sides whole, so that of a larger run waits to be asked for. */
const COMPARED_UNASKED = 2500;
const ABSENT_NAMED = 4;
const FINDING_RUNS = { label: 'Finding the runs' };

function factsOf({ prompts, groups, runCount, isNamed }: RecordedOutline): string {
  const runs = plural(runCount, 'run');
  return [
    plural(prompts, 'prompt'),
    plural(groups.flat().length, 'model'),
    runCount > 1 && !isNamed ? `${runs}, one for each time that the prompts recur` : runs,
  ].join(' · ');
}

/** Says which answers this run lacks, where the grid has no empty cell to show it. */
function Missing({ outline: { absent, columns } }: { outline: RecordedOutline }): ReactNode {
  const names =
    absent.length > ABSENT_NAMED ? plural(absent.length, 'other model') : formatList(absent);
  return (
    <>
      {columns.map(
        ({ label, side, prompts, planned = 0 }) =>
          prompts < planned && (
            <Notice key={side} tone="warn">
              {label} has answers to only {formatCount(prompts)} of the {plural(planned, 'prompt')}{' '}
              in its suite. The run was cut short, or rows are missing.
            </Notice>
          ),
      )}
      {absent.length > 0 && <Notice>This run has no answers of {names}.</Notice>}
    </>
  );
}

function RecordedResults({ outline }: { outline: RecordedOutline }): ReactNode {
  const { choice, columns, prompts } = outline;
  const { compared } = useAddress().params;
  const canCompare = columns.length > 1 || columns[0]!.previous !== undefined;
  const waits = canCompare && prompts > COMPARED_UNASKED && !compared;
  const compare = (
    <Button compact icon={GitCompareArrows} onClick={() => setParams({ compared: 1 }, 'replace')}>
      Compare them
    </Button>
  );
  return (
    <>
      <Missing outline={outline} />
      {waits && (
        <Notice action={compare}>
          Not compared yet: {plural(prompts, 'prompt')} take a while to compare.
        </Notice>
      )}
      {outline.parts.length > 1 && <OtherParts outline={outline} />}
      <Results
        id={JSON.stringify(choice)}
        load={(api, request) => api.recorded.grid(choice, request)}
        open={(api, address) => api.recorded.open(address)}
        imported={outline.models}
        sides={waits ? [] : columns}
      >
        <RecordedChoices outline={outline} />
      </Results>
    </>
  );
}

/** An imported dataset of answers, as a suite that can only be read. */
export function RecordedView({ datasetId }: { datasetId: string }): ReactNode {
  const { params } = useAddress();
  const dataset = useRecordedDatasets().find(({ id }) => id === datasetId);
  const [run, group, part] = [params.run, params.group, params.part].map(Number);
  const { data: outline, error } = useQuery(dataset && { datasetId, run, group, part }, (api, at) =>
    api.recorded.outline(at),
  );
  const making = useTask();
  if (!dataset) {
    return (
      <>
        <SuiteHeading title="Imported answers" />
        <Notice>
          Those answers are not in this browser. They may have been deleted, or the link came from
          another device.
        </Notice>
      </>
    );
  }

  const makeSuite = async ({ choice }: RecordedOutline): Promise<void> => {
    const done = await making.run((api) => api.recorded.makeSuite(choice));
    if (done) go(href('suites', { suite: done.value }));
  };
  const problem = error ?? making.error;
  return (
    <>
      <SuiteHeading
        title={dataset.name}
        badge={<Badge>Imported</Badge>}
        facts={outline ? factsOf(outline) : undefined}
      >
        <Button
          compact
          icon={ListPlus}
          disabled={!outline || making.running}
          onClick={() => outline && void makeSuite(outline)}
        >
          Make a suite of these prompts
        </Button>
        <LinkButton compact icon={ChartLine} href={href('episodes', { dataset: datasetId })}>
          Episodes
        </LinkButton>
      </SuiteHeading>
      {problem && <Notice tone="critical">{problem}</Notice>}
      <UndoOffer datasetId={datasetId} />
      <TaskProgress task={{ running: outline === undefined && !error, progress: FINDING_RUNS }} />
      {outline && run! > outline.runCount && (
        <Notice>There is no run {params.run}. This is the latest.</Notice>
      )}
      {outline && <RecordedResults outline={outline} />}
    </>
  );
}
