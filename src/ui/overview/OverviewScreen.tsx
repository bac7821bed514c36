import './overview.css';
import {
  Bell,
  BellOff,
  CircleDashed,
  ClipboardPaste,
  FlaskConical,
  ListChecks,
  Radar,
} from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { plural } from '../../core/text';
import type { Overview, Section } from '../../workspace/overview';
import { useQuery } from '../data/use-query';
import { useSample } from '../data/use-sample';
import { openImport } from '../episodes/import/store';
import { Button } from '../kit/Button';
import { deferred } from '../kit/deferred';
import { Notice, TONE_ICONS } from '../kit/Notice';
import { TaskProgress } from '../kit/TaskProgress';
import { go, href } from '../shell/address';
import { desktopProblem } from '../shell/notices/desktop';
import { FindingRow, StoppedRow } from './FindingRow';
import { MonitorLine } from './MonitorLine';
import { Group } from './parts';
import { ImportedRow, ProbeRow, SuiteRow } from './ResultRows';
import { SampleTour } from './SampleTour';
import { blindSpotsInWords, hearingInWords } from './words';

const RemoveSample = deferred(async () => (await import('../episodes/RemoveSample')).RemoveSample);

/** Time alone makes a result old, so the overview is read again this often. */
const REFRESH_MS = 20_000;
/** A comparison that ends commits nothing, and yet bears on the first line. */
const WHILE_COMPARING_MS = 400;

function Summary({ overview }: { overview: Overview }): ReactNode {
  const { headline, hearing, sample, probes, suites } = overview;
  const Icon = headline.tone === 'neutral' ? CircleDashed : TONE_ICONS[headline.tone];
  const isWatching = hearing.monitors + hearing.watched > 0;
  const Ear = isWatching && hearing.blindSpots.length === 0 ? Bell : BellOff;
  const spots = blindSpotsInWords(hearing);
  // The page of a run or of a suite has the button that monitors it.
  const suite = suites.rows.find((one) => !one.sample)?.id;
  const run = probes.rows.find((probe) => !probe.sample)?.run?.id;
  return (
    <header className="overview-summary">
      <span className="icon-tile" data-tone={headline.tone}>
        <Icon aria-hidden />
      </span>
      <div className="stack tight">
        <h1>{headline.text}</h1>
        {sample === 'alone' ? (
          <p className="muted">
            This is the sample. None of it is about your models, and it sends nothing.
          </p>
        ) : (
          <p className="overview-hearing">
            <Ear aria-hidden />
            <span>
              {hearingInWords(hearing)}{' '}
              {!isWatching && (
                <a href={suite && !run ? href('suites', { suite }) : href('probe', { run })}>
                  Set up a monitor
                </a>
              )}
            </span>
          </p>
        )}
        {sample === 'alone' && <SampleTour overview={overview} />}
        {spots.length > 0 && (
          <ul className="overview-spots muted" aria-label="Why you may not hear">
            {spots.map(({ text, link }) => (
              <li key={text}>
                {text} {link && <a href={link.to}>{link.label}</a>}
              </li>
            ))}
          </ul>
        )}
      </div>
      {sample !== 'absent' && (
        <div>
          <RemoveSample />
        </div>
      )}
    </header>
  );
}

function Starts({ hasSample }: { hasSample: boolean }): ReactNode {
  const sample = useSample();
  return (
    <section className="stack tight" aria-label="Start something new">
      <div className="row">
        <Button icon={Radar} onClick={() => go(href('probe'))}>
          Probe a model
        </Button>
        <Button icon={ListChecks} onClick={() => go(href('suites', { tab: 'edit' }))}>
          Test a switch
        </Button>
        <Button icon={ClipboardPaste} onClick={() => openImport()}>
          Paste data
        </Button>
        {(!hasSample || sample.running) && (
          <Button icon={FlaskConical} onClick={sample.explore} disabled={sample.running}>
            Explore the sample
          </Button>
        )}
      </div>
      <TaskProgress task={{ running: sample.running, progress: { label: 'Adding the sample' } }} />
      {sample.error && <Notice tone="critical">{sample.error}</Notice>}
    </section>
  );
}

function Sections({
  overview,
  onLimit,
}: {
  overview: Overview;
  onLimit: (section: Section, limit: number) => void;
}): ReactNode {
  const { now, stopped, missed, findings, monitors, suites, probes, imported } = overview;
  const listed = (section: Section): Pick<Parameters<typeof Group>[0], 'list' | 'onLimit'> => ({
    list: overview[section],
    onLimit: (limit) => onLimit(section, limit),
  });
  return (
    <div className="overview-columns">
      <div>
        {stopped.length + findings.total + missed > 0 && (
          <Group
            title="Needs attention"
            {...listed('findings')}
            link={<a href={href('timeline')}>Inbox</a>}
          >
            {stopped.map((group) => (
              <StoppedRow key={group[0]!.id} monitors={group} />
            ))}
            {findings.rows.map((finding) => (
              <FindingRow key={finding.seriesId} {...{ finding, now }} />
            ))}
            {missed > 0 && (
              <li className="overview-row">
                <a href={href('timeline')}>{plural(missed, 'item')} in the inbox, not firing now</a>
              </li>
            )}
          </Group>
        )}
        {monitors.total > 0 && (
          <Group
            title="Monitors"
            {...listed('monitors')}
            link={<a href={href('probe', { tab: 'monitors' })}>Manage</a>}
          >
            {monitors.rows.map((monitor) => (
              <MonitorLine key={monitor.id} {...{ monitor, now }} />
            ))}
          </Group>
        )}
        {probes.total > 0 && (
          <Group
            title="Probes that no monitor repeats"
            {...listed('probes')}
            link={<a href={href('probe', { tab: 'history' })}>History</a>}
          >
            {probes.rows.map((probe) => (
              <ProbeRow key={probe.seriesId} {...{ probe, now }} />
            ))}
          </Group>
        )}
      </div>
      <div>
        {suites.total > 0 && (
          <Group title="Latest suite results" {...listed('suites')}>
            {suites.rows.map((suite) => (
              <SuiteRow key={suite.id} {...{ suite, now }} />
            ))}
          </Group>
        )}
        {imported.total > 0 && (
          <Group title="Imported data" {...listed('imported')}>
            {imported.rows.map((data) => (
              <ImportedRow key={data.id} {...{ data, now }} />
            ))}
          </Group>
        )}
      </div>
    </div>
  );
}

export default function OverviewScreen(): ReactNode {
  const [limits, setLimits] = useState<Partial<Record<Section, number>>>({});
  const [turn, setTurn] = useState(0);
  const { data: overview, error } = useQuery({ limits, turn }, (api, input) =>
    api.overview.view(input.limits, desktopProblem() === undefined),
  );
  const isComparing = overview?.suites.rows.some(({ comparisons }) =>
    comparisons.some(({ decision }) => !decision),
  );
  useEffect(() => {
    const waitMs = isComparing ? WHILE_COMPARING_MS : REFRESH_MS;
    const timer = setInterval(() => setTurn((before) => before + 1), waitMs);
    return () => clearInterval(timer);
  }, [isComparing]);
  return (
    <div className="page overview">
      {error && <Notice tone="critical">The overview could not be read. {error}</Notice>}
      <TaskProgress
        task={{ running: !overview && !error, progress: { label: 'Reading the latest results' } }}
      />
      {overview && <Summary overview={overview} />}
      {overview && (
        <Sections
          overview={overview}
          onLimit={(section, limit) => setLimits({ ...limits, [section]: limit })}
        />
      )}
      {(overview ?? error) && (
        <Starts hasSample={overview !== undefined && overview.sample !== 'absent'} />
      )}
    </div>
  );
}
