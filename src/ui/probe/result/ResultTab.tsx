import { ClipboardPaste, History, Radar, SearchX } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import type { RunAddress } from '../../../workspace/probes';
import { LinkButton } from '../../kit/Button';
import { deferred } from '../../kit/deferred';
import { EmptyState } from '../../kit/EmptyState';
import { Notice } from '../../kit/Notice';
import { completeAddress, href, useAddress, type Address } from '../../shell/address';
import { useQuery } from '../../data/use-query';
import { forgetLiveRun, useLiveRun, type LiveRun } from '../run-store';

const RunView = deferred(async () => (await import('./RunView')).RunView);

function runAddress({ run, series, episode }: Address['params']): RunAddress | undefined {
  if (run) return { id: run };
  return series ? { seriesId: series, episode: Number(episode) } : undefined;
}

function OtherRun({ live: { state, outcome } }: { live: LiveRun }): ReactNode {
  const show = (
    <LinkButton compact href={href('probe')}>
      Show it
    </LinkButton>
  );
  if (state === 'running') return <Notice action={show}>Another run is under way.</Notice>;
  if (outcome?.record) return <Notice action={show}>Your latest run has finished.</Notice>;
  return (
    <Notice tone="warn" action={show}>
      Your latest run was not saved.
    </Notice>
  );
}

function NoRun(): ReactNode {
  const { data } = useQuery(null, (api) => api.probes.history({ offset: 0, size: 1 }));
  const latest = data?.rows[0];
  return (
    <EmptyState
      icon={Radar}
      title="Ask the same thing several times"
      actions={
        <>
          {latest && (
            <LinkButton variant="primary" icon={History} href={href('probe', { run: latest.id })}>
              Open the latest run
            </LinkButton>
          )}
          <LinkButton icon={ClipboardPaste} href={href('probe', { tab: 'paste' })}>
            No model at hand? Paste answers
          </LinkButton>
        </>
      }
    >
      Choose an endpoint, write a prompt and press Run. The answers appear here as they arrive, with
      a score for how far they disagree.
    </EmptyState>
  );
}

/** The run that the address names, or else the one that this page started. */
export function ResultTab(): ReactNode {
  const address = runAddress(useAddress().params);
  const stored = useQuery(address, (api, wanted) => api.probes.open(wanted));
  const live = useLiveRun((state) => state.live);

  // A saved run passes to the address, and stays on screen until storage has answered.
  const savedId = live?.outcome?.record?.id;
  const liveId = savedId ?? live?.grows;
  const hasAddress = address !== undefined;
  const isLive = !address || ('id' in address && address.id === liveId);
  useEffect(() => {
    if (!liveId || !isLive) return;
    if (!hasAddress) completeAddress('probe', { run: liveId });
    else if (savedId && !stored.pending) forgetLiveRun();
  }, [liveId, savedId, isLive, hasAddress, stored.pending]);

  const content = (): ReactNode => {
    if (live && isLive) return <RunView {...live} />;
    if (stored.error) return <Notice tone="critical">{stored.error}</Notice>;
    if (stored.data) {
      const { endpoint, settings, samples } = stored.data.run;
      return (
        <RunView {...{ endpoint, settings, samples }} state="finished" outcome={stored.data} />
      );
    }
    if (stored.pending) return null;
    if (address) {
      return (
        <EmptyState
          icon={SearchX}
          title="There is no such run"
          actions={
            <LinkButton href={href('probe', { tab: 'history' })}>Open the history</LinkButton>
          }
        >
          It may be older than the limit on answers in Settings, or its series may have been
          deleted. An episode that was imported has no run.
        </EmptyState>
      );
    }
    return <NoRun />;
  };
  return (
    <div className="stack">
      {live && !isLive && live.state !== 'cancelled' && <OtherRun live={live} />}
      {content()}
    </div>
  );
}
