import { isCanarySeries } from '../../core/canary';
import { headlineOf, type Headline } from '../../core/overview/headline';
import { isAmiss } from '../../core/overview/health';
import { DAY_MS } from '../../core/time';
import { formatSome } from '../../core/text';
import { itemsOf } from '../../core/triage/items';
import type { MonitorCalls, StoppedMonitor } from '../monitors';
import type { ChannelCalls } from '../outbox';
import { assessLive, type InboxCalls } from '../timeline';
import type { Workspace } from '../workspace';
import { listFindings, withEvidence, type Finding } from './findings';
import { hearingOf, type Hearing } from './hearing';
import { listImported, type ImportedData } from './imported';
import { readMonitorStandings, withTrends, type MonitorStanding } from './monitors';
import { readProbeResults, withAnswers, type ProbeResult } from './probes';
import { byOwner, provenanceOf, type Provenance } from './series-facts';
import { readSuiteResults, type SuiteResult } from './suites';

const SHOWN_AT_FIRST = { findings: 4, monitors: 8, suites: 2, probes: 5, imported: 4 };
export type Section = keyof typeof SHOWN_AT_FIRST;

/** The first rows of a section, out of `total`. */
export interface Listed<Row> {
  rows: Row[];
  total: number;
}

export interface Overview {
  now: number;
  /** It speaks of the sample only while the user has nothing of their own. */
  headline: Headline;
  sample: 'absent' | 'beside' | 'alone';
  hearing: Hearing;
  stopped: StoppedMonitor[][];
  /** The number of items in the inbox whose firings are over, or whose rules flap or lose sight. */
  missed: number;
  findings: Listed<Finding>;
  monitors: Listed<MonitorStanding>;
  suites: Listed<SuiteResult>;
  probes: Listed<ProbeResult>;
  imported: Listed<ImportedData>;
}

interface Features {
  inbox: InboxCalls;
  monitors: MonitorCalls;
  channels: ChannelCalls;
}

export class OverviewCalls {
  readonly #workspace: Workspace;
  readonly #features: Features;

  constructor(workspace: Workspace, features: Features) {
    this.#workspace = workspace;
    this.#features = features;
  }

  /** Whether there is nothing to give an overview of. Endpoints, rules and channels do not count. */
  isEmpty(): boolean {
    const { store } = this.#workspace;
    const hasEpisodes = store.all('series').some(({ length }) => length > 0);
    return !hasEpisodes && store.all('monitors').length + store.all('suites').length === 0;
  }

  /**
   * Answers and episodes are read only for the rows that are shown. Only the page knows whether the
   * browser lets it notify, and says so in `mayNotify`.
   */
  async view(
    limits: Partial<Record<Section, number>> = {},
    mayNotify: boolean = true,
  ): Promise<Overview> {
    const workspace = this.#workspace;
    const { store } = workspace;
    const { inbox, channels } = this.#features;
    const [assessments, { results: suites, owners }, monitors, channelInfos] = await Promise.all([
      assessLive(workspace, DAY_MS),
      readSuiteResults(workspace),
      readMonitorStandings(workspace, this.#features.monitors.list()),
      channels.list(),
    ]);
    const findings = await listFindings(store, assessments, owners);
    const inFindings = new Set(
      findings.flatMap(({ members }) => members.map(({ seriesId }) => seriesId)),
    );
    const probes = await readProbeResults(
      store,
      new Set([...owners.keys(), ...monitors.flatMap(({ seriesIds }) => seriesIds), ...inFindings]),
    );
    const imported = listImported(store);
    const missed = [
      ...itemsOf(assessments).filter(({ open }) => !open),
      // The rules that flap or lose sight now and then are one item together.
      ...assessments
        .filter(({ firings }) => firings.every(({ to }) => to !== undefined))
        .flatMap(({ flapping, blind }): Provenance[] =>
          flapping ? [flapping] : blind && !blind.open ? [blind] : [],
        )
        .sort(byOwner)
        .slice(0, 1),
    ];

    const isOwn = ({ sample }: Provenance): boolean => !sample;
    const hearing = await hearingOf(workspace, {
      monitors: monitors.filter(isOwn),
      watched: store
        .all('series')
        .filter((one) => one.watchedFrom !== undefined && isOwn(provenanceOf(store, one))),
      channels: channelInfos,
      mayNotify,
      inbox,
    });
    const everything = [findings, monitors, suites, probes, imported].flat();
    const hasOwn = everything.some(isOwn);
    const judged = <Row extends Provenance>(rows: Row[]): Row[] =>
      hasOwn ? rows.filter(isOwn) : rows;
    const limitOf = (section: Section): number => limits[section] ?? SHOWN_AT_FIRST[section];
    const isToldByAFinding = ({ state, seriesIds }: MonitorStanding): boolean =>
      isAmiss(state) && state !== 'stopped' && seriesIds.some((id) => inFindings.has(id));
    const isNoise = ({ change, setAside }: Finding): boolean =>
      !change && (setAside === 'noise' || setAside === 'test');
    const hasNews = !judged(findings).every(isNoise);
    const headline = headlineOf({
      findings: judged(findings).map((one) => ({
        subject: one.subject,
        rule: one.change ? undefined : one.firing?.rule.name,
        isCanary: isCanarySeries({ id: one.seriesId }),
        isCritical: one.isCritical,
        isNoise: isNoise(one),
      })),
      monitors: judged(monitors)
        .filter((one) => !isToldByAFinding(one) || !(hasNews || one.state === 'firing'))
        .map(({ name, models, state, prompts }) => ({
          state,
          prompts,
          subject:
            formatSome(
              models.map(({ label }) => label),
              1,
            ) || name,
        })),
      verdicts: judged(suites).flatMap(({ name, comparisons, isMonitored, prompts }, at) =>
        comparisons
          // Only the rows that are shown get compared, and a change has its finding.
          .filter(({ decision }) => decision ?? at < limitOf('suites'))
          .filter(({ columns }) => columns ?? !prompts.includes('changed'))
          // Two monitored models may well differ for good.
          .filter(({ decision, columns }) => !(isMonitored && columns && decision === 'changed'))
          .map(({ decision, columns }) => ({ suite: name, decision, columns, isMonitored })),
      ),
      prompts: [
        ...judged(probes).map(({ state }) => state),
        ...judged(suites)
          .filter(({ isMonitored }) => !isMonitored)
          .flatMap(({ prompts }) => prompts),
      ],
      imported: judged(imported).flatMap(({ ends }) => ends),
      watched: hearing.watched,
      missed: judged(missed).length,
      hasBlindSpots: hearing.blindSpots.length > 0,
    });

    const list = async <Row>(
      section: Section,
      rows: Row[],
      complete: (row: Row) => Row | Promise<Row> = (row) => row,
    ): Promise<Listed<Row>> => ({
      rows: await Promise.all(rows.slice(0, limitOf(section)).map(async (row) => complete(row))),
      total: rows.length,
    });
    return {
      now: workspace.now(),
      headline,
      sample: everything.every(isOwn) ? 'absent' : hasOwn ? 'beside' : 'alone',
      hearing,
      stopped: inbox.stopped(),
      missed: missed.length,
      findings: await list('findings', findings, (row) => withEvidence(store, row)),
      monitors: await list('monitors', monitors, (row) => withTrends(workspace, row)),
      suites: await list('suites', suites),
      probes: await list('probes', probes, (row) => withAnswers(store, row)),
      imported: await list('imported', imported),
    };
  }
}
