import type { ReadSeries } from '../../core/formats/types';
import { advance, initialState } from '../../core/rules/engine/advance';
import { covers, type CompiledRule } from '../../core/rules/rule';
import { plural } from '../../core/text';
import type { Target } from '../../core/alerts/webhook-target';
import { deliver, webhookOf } from './deliver';
import { readInput, type InputFlags } from '../input';
import { readRules, rulesFor } from './input';
import {
  reportAsJson,
  reportAsTable,
  reportOn,
  worstOpenStatus,
  type SeriesReport,
} from './report';
import { warnAbout } from './warnings';
import { withStateFile } from '../state/file';
import type { Queue } from '../state/format';
import { withInput } from '../state/series';
import { step } from '../state/step';
import { EXIT, Failure, printTexts, warn, type Terminal } from '../terminal';

export interface RulesFlags extends InputFlags {
  state?: string;
  webhook?: string;
  format?: 'table' | 'json';
}

interface RulesInput {
  input: ReadSeries[];
  /** Compiles the rules, once they are checked against the series that they are to run on. */
  rulesOn: (series: Pick<ReadSeries, 'name' | 'episodes'>[]) => CompiledRule[];
  terminal: Terminal;
}

interface RulesResult {
  reports: SeriesReport[];
  deliveryFailed?: boolean;
}

function runAlone({ input, rulesOn, terminal }: RulesInput): RulesResult {
  const rules = rulesOn(input);
  const stretches = new Map(input.map(({ name, episodes }) => [name, { episodes, offset: 0 }]));
  const reports = [...stretches].map(([name, stretch]) => {
    const frame = { ...stretch, others: stretches };
    const replays = rules
      .filter((rule) => covers(rule, name))
      .map((rule) => {
        const outcome = advance(rule, initialState(), frame);
        warnAbout(rule, name, frame, outcome, terminal);
        return { rule: rule.source.name, replay: outcome.replay };
      });
    return reportOn(name, stretch.episodes.length, replays);
  });
  return { reports };
}

function runWithState(
  { input, rulesOn, terminal }: RulesInput,
  { path, webhook, emaWeight }: { path: string; webhook?: Target; emaWeight?: number },
): Promise<RulesResult> {
  return withStateFile(path, async (before, save) => {
    const joined = withInput(before?.series ?? new Map(), input, Date.now(), emaWeight);
    const rules = rulesOn([...joined].map(([name, { episodes }]) => ({ name, episodes })));
    const inInput = new Set(input.map(({ name }) => name));
    const run = { before: before?.series, joined, inInput, rules };
    const { series, reports, notices } = step(run, terminal);
    // Without a webhook, notices are only printed. Queued, they would flood a webhook added later.
    const outbox = [...(before?.outbox ?? []), ...(webhook ? notices : [])];
    const queue = { outbox, refusedId: before?.refusedId, givenUp: before?.givenUp ?? [] };
    // The state is saved before anything is sent, so that a crash cannot lose a notice.
    await save({ series, ...queue });
    if (webhook) {
      const keep = (left: Queue) => save({ series, ...left });
      return { reports, deliveryFailed: !(await deliver(webhook, queue, keep, terminal)) };
    }
    if (outbox.length > 0)
      warn(terminal, `${path} holds ${plural(outbox.length, 'notice')} for a run with --webhook.`);
    return { reports };
  });
}

/** Runs `waver check --rules`: prints the report, and returns the exit code. */
export async function checkRules(
  file: string,
  rulesPath: string,
  flags: RulesFlags,
  terminal: Terminal,
): Promise<number> {
  const { state: path, webhook: url, emaWeight, format } = flags;
  if (path === '' || path === '-') throw new Failure('--state needs the path of a file.');
  const webhook = url === undefined ? undefined : webhookOf(url);
  const written = await readRules(rulesPath);
  const job: RulesInput = {
    input: await readInput(file, flags, terminal),
    rulesOn: (series) => rulesFor(series, written, rulesPath, terminal),
    terminal,
  };
  const { reports, deliveryFailed } =
    path === undefined ? runAlone(job) : await runWithState(job, { path, webhook, emaWeight });
  await printTexts(terminal, format === 'json' ? reportAsJson(reports) : reportAsTable(reports));
  if (deliveryFailed) return EXIT.undelivered;
  return worstOpenStatus(reports) === 'ok' ? EXIT.fine : EXIT.alert;
}
