import { FULL_SCALE, TIME, type FieldName } from '../../core/episodes/fields';
import { valueAt, type Episodes } from '../../core/episodes/columns';
import {
  fieldsLacked,
  listAlerts,
  summariseCheck,
  type Alert,
  type CheckSettings,
  type CheckSummary,
} from '../../core/check/threshold-check';
import { writeCheckReport } from '../../core/check/threshold-report';
import { endsChanged, shareRight, type ShareRight } from '../../core/check/unjudged';
import type { Task } from '../../core/task';
import { formatPercent } from '../../core/text';
import { blobOf } from './blob-of';
import { checkSettings } from './check-settings';
import { checkedEpisodes } from './checked-episodes';
import type { Workspace } from '../workspace';

export interface CheckPage {
  summary: CheckSummary;
  lacked: { field: FieldName; count: number }[];
  correct?: ShareRight;
  endsChanged: boolean;
  offset: number;
  alerts: (Alert & { time?: number })[];
}

const SCORE_ALERTS = {
  ci_exceeded: ['ci_out', 'ci_threshold'],
  ema_exceeded: ['ci_ema_out', 'ema_threshold'],
} as const;
const MOST_DECIMALS = 8;

/** The report rounds as CI-1T does. A page adds decimals, so that 45.0% never exceeds 45.0%. */
function toldApart(alert: Alert, episodes: Episodes, settings: CheckSettings): Alert {
  if (alert.type !== 'ci_exceeded' && alert.type !== 'ema_exceeded') return alert;
  const [field, setting] = SCORE_ALERTS[alert.type];
  const score = (valueAt(episodes, field, alert.episode - 1) ?? 0) / FULL_SCALE;
  let { value, threshold } = alert;
  for (let decimals = 2; value === threshold && decimals <= MOST_DECIMALS; decimals++) {
    value = formatPercent(score, decimals);
    threshold = formatPercent(settings[setting], decimals);
  }
  return { ...alert, value, threshold };
}

export class CheckCalls {
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** Takes only the settings that changed, so that another tab's change to a different setting survives. */
  change(changes: Partial<CheckSettings>): Promise<void> {
    const { store } = this.#workspace;
    return store.transact((draft) =>
      draft.put('check', { ...checkSettings(store), ...changes, id: 'settings' }),
    );
  }

  async page(seriesId: string, wanted: { offset: number; size: number }): Promise<CheckPage> {
    const episodes = await checkedEpisodes(this.#workspace, seriesId);
    const settings = checkSettings(this.#workspace.store);
    const summary = summariseCheck(episodes, settings);
    const offset = wanted.offset < summary.total_alerts ? wanted.offset : 0;
    const alerts: CheckPage['alerts'] = [];
    for (const alert of listAlerts(episodes, settings, offset)) {
      const time = valueAt(episodes, TIME, alert.episode - 1);
      if (alerts.push({ ...toldApart(alert, episodes, settings), time }) >= wanted.size) break;
    }
    const series = this.#workspace.store.get('series', seriesId);
    return {
      summary,
      lacked: fieldsLacked(episodes, settings, series?.computed),
      correct: shareRight(episodes),
      endsChanged: endsChanged(episodes),
      offset,
      alerts,
    };
  }

  async report(seriesId: string, task: Task): Promise<Blob> {
    const episodes = await checkedEpisodes(this.#workspace, seriesId);
    const pieces = writeCheckReport(episodes, checkSettings(this.#workspace.store));
    return blobOf(pieces, 'application/json', task);
  }
}
