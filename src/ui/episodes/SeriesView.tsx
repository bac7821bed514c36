import type { ReactNode } from 'react';
import { isCanarySeries } from '../../core/canary';
import { columnLabel, sharesInWords } from '../../core/episodes/shares';
import { inSentence, plainWord } from '../../core/episodes/words';
import { formatList, plural } from '../../core/text';
import type { DatasetInfo, EpisodeSelection, SeriesInfo } from '../../workspace/series';
import { contains } from '../charts/geometry';
import { useNoun } from '../data/episode-noun';
import { formatTime } from '../kit/time';
import { Notice } from '../kit/Notice';
import { Tabs } from '../kit/Tabs';
import { useStable } from '../kit/use-stable';
import { href, setParams, useAddress } from '../shell/address';
import { useQuery } from '../data/use-query';
import { CanaryNotice } from '../monitors/CanaryStatus';
import { keepsAnswers } from './answers-link';
import { afterChart } from './chart-first';
import { ChangeSummary } from './changes/ChangeSummary';
import { SharesCard } from './changes/SharesCard';
import { CheckTab } from './CheckTab';
import { CompareTab } from './compare/CompareTab';
import { DeriveOffer } from './DeriveOffer';
import type { ShowEpisode } from './EpisodeLink';
import { Heading } from './Heading';
import { KeyFigures } from './KeyFigures';
import { columnOptions, isStabilitySeries, measuresOf } from './measures';
import { hasState, SeriesBadge } from './SeriesBadge';
import { SeriesCharts } from './SeriesCharts';
import { SeveralPromptsNotice, useSeveralPrompts } from './SeveralPrompts';
import { TableTab } from './TableTab';
import { useZoom } from './use-zoom';

// With more in view than this, one episode cannot be told from its neighbours.
const LEGIBLE_EPISODES = 600;

function Detail({ dataset, series }: Props): ReactNode {
  const noun = useNoun();
  const computed = series.computed.filter((name) =>
    ['ci_out', 'ci_ema_out', 'al_out'].includes(name),
  );
  const facts = [
    plural(series.length, noun),
    series.times && `last at ${formatTime(series.times.last)}`,
    computed.length > 0 &&
      `${formatList(computed.map((name) => inSentence(plainWord(columnLabel(name)))))} computed by Waver`,
  ];
  return (
    <>
      {dataset.series.length > 1 ? (
        <>
          <a href={href('episodes', { dataset: dataset.id })}>{dataset.name}</a> ·{' '}
        </>
      ) : (
        dataset.name !== series.name && `${dataset.name} · `
      )}
      {facts.filter(Boolean).join(' · ')}
    </>
  );
}

interface Props {
  dataset: DatasetInfo;
  series: SeriesInfo;
}

export function SeriesView({ dataset, series }: Props): ReactNode {
  const noun = useNoun();
  const { params } = useAddress();
  // Runs come in bursts, which a time axis would squeeze into a few pixels.
  const zoom = useZoom([series], dataset.origin === 'probe' ? 'episode' : 'time');
  const selection: EpisodeSelection = { seriesId: series.id, axis: zoom.axis, range: zoom.chosen };
  const measures = measuresOf([series]);
  const measure = measures.find((name) => name === params.measure) ?? measures[0]!;
  const figures = useQuery({ selection, measure }, (api) =>
    afterChart(() => api.episodes.figures(selection, measure)),
  ).data;
  const span = figures?.span ?? { start: 0, end: series.length };

  const hasSeveralPrompts = useSeveralPrompts([series]);
  const isCanary = isCanarySeries(series);
  const { data: standing, error } = useQuery(
    keepsAnswers(dataset, series) ? series.id : undefined,
    (api, id) => api.changes.standing(id),
  );
  const sharesLead = series.change ?? standing?.accepted;
  const shares = standing?.prompts[0] && <SharesCard {...{ series, standing, span }} />;

  const show: ShowEpisode = useStable((episode, time) => {
    const x = zoom.axis === 'time' ? time! : episode;
    const { from, to } = zoom.range;
    const half = ((to - from) / 2) * Math.min(1, LEGIBLE_EPISODES / (span.end - span.start));
    // The table lists what is in view, and must not change under the click.
    const moves = params.tab !== 'table' && (!contains(zoom.range, x) || half < (to - from) / 2);
    if (moves) zoom.setRange({ from: x - half, to: x + half });
    setParams({ episode }, 'replace');
    document.querySelector('.chart-area')?.scrollIntoView({ block: 'center' });
  });

  return (
    <div className="page">
      <Heading
        dataset={dataset}
        series={series}
        badge={
          // The last row's prompt cannot speak for the others.
          hasState(series) &&
          !hasSeveralPrompts && (
            <span className="row" title={`The latest ${noun}`}>
              <>
                <SeriesBadge series={series} />
                <span className="muted small">
                  {sharesInWords(series.latest).map((fact, place) =>
                    place > 0 ? ` · ${fact}` : `Latest ${noun}: ${fact}`,
                  )}
                </span>
              </>
            </span>
          )
        }
        detail={<Detail dataset={dataset} series={series} />}
        part={zoom.chosen && { label: 'Visible range', selections: [selection] }}
      />
      {hasSeveralPrompts && <SeveralPromptsNotice datasetId={dataset.id} />}
      {error && <Notice tone="critical">{error}</Notice>}
      {isCanary ? (
        <CanaryNotice seriesId={series.id} />
      ) : (
        <ChangeSummary series={series} standing={standing} />
      )}
      {sharesLead && shares}
      <KeyFigures
        figures={figures}
        zoomed={Boolean(zoom.chosen)}
        flags={isStabilitySeries(series)}
        measures={columnOptions(measures, [series])}
        measure={measure}
        onMeasure={(next) => setParams({ measure: next }, 'replace')}
      />
      <SeriesCharts
        series={series}
        zoom={zoom}
        dataset={dataset}
        apart={hasSeveralPrompts === true}
      />
      {!sharesLead && shares}
      <DeriveOffer seriesId={series.id} />
      <section className="card tabbed" aria-label="Analysis">
        <Tabs
          label="Analysis"
          current={params.tab}
          onChange={(tab) => setParams({ tab }, 'replace')}
          tabs={[
            {
              id: 'check',
              label: 'Threshold check',
              content: <CheckTab series={series} zoomed={Boolean(zoom.chosen)} onShow={show} />,
            },
            {
              id: 'compare',
              label: 'Compare',
              content: <CompareTab series={series} view={selection} span={span} />,
            },
            {
              id: 'table',
              label: 'Table',
              content: <TableTab series={series} selection={selection} onShow={show} />,
            },
            // A canary has no CI, so its check could only be made up.
          ].filter(({ id }) => id !== 'check' || !isCanary)}
        />
      </section>
    </div>
  );
}
