import {
  Download,
  Ellipsis,
  Eye,
  EyeOff,
  FlaskConical,
  GitCompareArrows,
  Pencil,
  Plus,
  SlidersHorizontal,
  Trash2,
  Undo2,
} from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { isWatched as isLive } from '../../core/rules/liveness';
import { plural } from '../../core/text';
import type { DatasetInfo, EpisodeSelection, LastAppend, SeriesInfo } from '../../workspace/series';
import { useNoun } from '../data/episode-noun';
import { Badge } from '../kit/Badge';
import { Button, IconButton, LinkButton } from '../kit/Button';
import { download } from '../kit/download';
import { TextField } from '../kit/Field';
import { Menu, type MenuItem } from '../kit/Menu';
import { Notice } from '../kit/Notice';
import { TaskProgress } from '../kit/TaskProgress';
import { Term } from '../kit/Term';
import { ActionDialog } from '../shell/ActionDialog';
import { go, href } from '../shell/address';
import { useQuery } from '../data/use-query';
import { useTask } from '../data/use-task';
import { openImport } from './import/store';
import { JustAppended, UndoAppendDialog } from './import/UndoAppend';
import { TimeAxisOffer } from './import/TimeAxisOffer';
import { RemoveSample } from './RemoveSample';

interface Props {
  dataset: DatasetInfo;
  /** Absent for the dataset as a whole. */
  series?: SeriesInfo;
  badge?: ReactNode;
  detail: ReactNode;
  /** What else can be exported, besides all of it. */
  part?: { label: string; selections: EpisodeSelection[] };
}

/** The title of a dataset or a series, and what can be done with it. */
export function Heading({ dataset, series, badge, detail, part }: Props): ReactNode {
  const noun = useNoun();
  const subject = series ?? dataset;
  const kind = series ? 'series' : 'dataset';
  const members = series ? [series] : dataset.series;
  const [dialog, setDialog] = useState<'rename' | 'delete'>();
  // The append is fixed as the dialog opens, so that a later one cannot slide under its button.
  const [undoing, setUndoing] = useState<LastAppend>();
  const [name, setName] = useState('');
  const { data: borrowers = 0 } = useQuery(
    dialog === 'delete' ? members.map(({ id }) => id) : undefined,
    (api, ids) => api.baselines.countCarriedFrom(ids),
  );
  const exporting = useTask();
  const watching = useTask();
  const isWatched = series !== undefined && isLive(dataset, series);
  const canWatch = series && !dataset.sample;
  const canGrow = dataset.origin === 'import' && !dataset.sample;
  const { data: lastAppend } = useQuery(
    canGrow ? { datasetId: dataset.id, seriesId: series?.id } : undefined,
    async (api, { datasetId, seriesId }) => api.imports.lastAppend(datasetId, seriesId),
  );
  const watch = (id: string): MenuItem => ({
    label: isWatched ? 'Stop watching' : canGrow ? 'Watch appended episodes' : 'Watch new runs',
    icon: isWatched ? EyeOff : Eye,
    onSelect: () => void watching.run((api) => api.watch.set(id, !isWatched)),
  });

  const whole = {
    label: `Whole ${kind}`,
    selections: members.map(({ id }): EpisodeSelection => ({ seriesId: id, axis: 'episode' })),
  };
  const exports = (part ? [whole, part] : [whole]).flatMap(({ label, selections }) =>
    (['csv', 'json'] as const).map((format): MenuItem => ({
      label: `${label} as ${format.toUpperCase()}`,
      onSelect: () =>
        void exporting
          .run((api, task) => api.episodes.export(selections, format, task))
          .then((done) => done && download(done.value, subject.name, format)),
    })),
  );
  const actions: MenuItem[] = [
    ...(canGrow
      ? [
          {
            label: 'Append episodes…',
            icon: Plus,
            onSelect: () => openImport({ target: { kind, id: subject.id } }),
          },
        ]
      : []),
    ...(lastAppend
      ? [{ label: 'Undo last append…', icon: Undo2, onSelect: () => setUndoing(lastAppend) }]
      : []),
    ...(canWatch ? [watch(series.id)] : []),
    {
      label: 'Rename…',
      icon: Pencil,
      onSelect: () => {
        setName(subject.name);
        setDialog('rename');
      },
    },
    { label: 'Delete…', icon: Trash2, onSelect: () => setDialog('delete') },
  ];
  const error = exporting.error ?? watching.error;

  return (
    <header className="stack tight">
      <div className="heading">
        <div>
          <div className="row">
            <h1>{subject.name}</h1>
            {badge}
            {isWatched && <Badge icon={Eye}>Watched</Badge>}
            {canWatch && !isWatched && (
              <Badge icon={EyeOff}>
                <Term
                  name="Watching"
                  action={
                    <Button compact icon={Eye} onClick={watch(series.id).onSelect}>
                      Start watching
                    </Button>
                  }
                >
                  Not watched
                </Term>
              </Badge>
            )}
            {dataset.synthetic && <Badge icon={FlaskConical}>Synthetic</Badge>}
          </div>
          <p className="muted small">{detail}</p>
        </div>
        <div className="row">
          {dataset.sample && <RemoveSample />}
          {dataset.series.filter(({ hasAnswers }) => hasAnswers).length > 1 && (
            <LinkButton
              icon={GitCompareArrows}
              href={href('suites', { tab: 'compare', dataset: dataset.id })}
            >
              Compare answers
            </LinkButton>
          )}
          {series && (
            <LinkButton
              icon={SlidersHorizontal}
              href={href('rules', { rule: 'new', series: series.id })}
            >
              Tune a rule
            </LinkButton>
          )}
          <Menu items={exports}>
            <Button icon={Download}>Export</Button>
          </Menu>
          <Menu items={actions}>
            <IconButton variant="plain" icon={Ellipsis} label={`More for this ${kind}`} />
          </Menu>
        </div>
      </div>
      <TaskProgress task={exporting} onCancel={exporting.cancel} />
      {error && <Notice tone="critical">{error}</Notice>}
      {lastAppend && <JustAppended append={lastAppend} onUndo={() => setUndoing(lastAppend)} />}
      {series && canGrow && <TimeAxisOffer series={series} />}
      {undoing && (
        <UndoAppendDialog
          append={undoing}
          datasetId={dataset.id}
          seriesName={series?.name}
          onClose={() => setUndoing(undefined)}
        />
      )}
      {dialog === 'rename' && (
        <ActionDialog
          title={`Rename this ${kind}`}
          action="Rename"
          work={(api) => api.catalogue.rename(series ? 'series' : 'datasets', subject.id, name)}
          onClose={() => setDialog(undefined)}
        >
          <TextField
            label="Name"
            value={name}
            onChange={setName}
            onFocus={(event) => event.target.select()}
            autoFocus
            required
          />
        </ActionDialog>
      )}
      {dialog === 'delete' && (
        <ActionDialog
          title={`Delete “${subject.name}”?`}
          action="Delete"
          danger
          work={(api) =>
            api.catalogue
              .removeSeries(members.map(({ id }) => id))
              .then(() => go(href('episodes'), 'replace'))
          }
          onClose={() => setDialog(undefined)}
        >
          <p>
            This removes{' '}
            {plural(
              members.reduce((sum, { length }) => sum + length, 0),
              noun,
            )}
            {dataset.origin === 'probe' && ', with the answers behind them,'} from this browser. It
            cannot be undone.
          </p>
          {borrowers > 0 && (
            <Notice tone="warn">
              {plural(borrowers, 'other series', 'other series')} will lose the baseline that was
              carried over from here.
            </Notice>
          )}
        </ActionDialog>
      )}
    </header>
  );
}
