import './episodes.css';
import { ChartLine, SearchX } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { NounContext, useNounOf } from '../data/episode-noun';
import { Button, LinkButton } from '../kit/Button';
import { EmptyState } from '../kit/EmptyState';
import { completeAddress, href, useAddress } from '../shell/address';
import { useSample } from '../data/use-sample';
import { useWorkspace } from '../data/workspace';
import { DatasetList } from './list/DatasetList';
import { FleetView } from './FleetView';
import { openImport } from './import/store';
import { SeriesView } from './SeriesView';

function NoEpisodes(): ReactNode {
  const sample = useSample();
  return (
    <div className="page">
      <h1>Episodes</h1>
      <EmptyState
        icon={ChartLine}
        title="No episodes yet"
        actions={
          <>
            <Button variant="primary" onClick={() => openImport()}>
              Paste data
            </Button>
            <LinkButton href={href('probe')}>Probe a model</LinkButton>
            <Button disabled={sample.running} onClick={sample.explore}>
              Explore the sample
            </Button>
          </>
        }
      >
        An episode is one measurement of how steady a model is: a run of a probe, or a row of a
        file. Paste or drop JSON, CSV or spreadsheet cells anywhere on this page, or run a probe.
      </EmptyState>
    </div>
  );
}

export default function EpisodesScreen(): ReactNode {
  const datasets = useWorkspace((state) => state.datasets);
  const { params } = useAddress();
  const wanted = params.series ?? params.dataset;
  const dataset = wanted
    ? datasets.find(({ id, series }) => id === wanted || series.some((one) => one.id === wanted))
    : datasets[0];
  const series = dataset?.series.find(({ id }, _, all) => id === wanted || all.length === 1);

  const noun = useNounOf([dataset?.id]);

  // Written into the address, so that a dataset which arrives later does not take its place.
  const fallback = wanted ? undefined : dataset?.id;
  useEffect(() => {
    if (fallback) completeAddress('episodes', { dataset: fallback });
  }, [fallback]);

  if (datasets.length === 0) return <NoEpisodes />;
  return (
    <div className="split">
      <DatasetList datasets={datasets} current={series?.id ?? dataset?.id} />
      {!dataset ? (
        <div className="page">
          <h1>Episodes</h1>
          <EmptyState icon={SearchX} title="That data is not in this browser">
            It may have been deleted, or the link came from another device. Choose a dataset from
            the list.
          </EmptyState>
        </div>
      ) : (
        <NounContext value={noun}>
          {series ? (
            <SeriesView key={series.id} dataset={dataset} series={series} />
          ) : (
            <FleetView key={dataset.id} dataset={dataset} />
          )}
        </NounContext>
      )}
    </div>
  );
}
