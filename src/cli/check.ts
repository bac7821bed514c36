import { Option, type Command } from 'commander';
import { DEFAULT_CHECK } from '../core/check/threshold-check';
import {
  listOption,
  newCommand,
  numberOption,
  valueOption,
  wordOption,
  type SetExitCode,
} from './flags';
import { FILE_HELP, INPUT_OPTIONS } from './input';
import { runRules, type RulesFlags } from './rules/check-rules';
import { readMaxAge } from './rules/max-age';
import { printReports } from './rules/report';
import { EXIT, Failure, type Terminal } from './terminal';
import { checkThresholds } from './thresholds';

const THRESHOLD_OPTIONS = [
  numberOption(
    '--ci-threshold <X>',
    `Alert when CI is above X, from 0 to 1 (${DEFAULT_CHECK.ci_threshold})`,
    { highest: 1 },
  ),
  numberOption(
    '--ema-threshold <X>',
    `Alert when the EMA is above X (${DEFAULT_CHECK.ema_threshold})`,
    { highest: 1 },
  ),
  numberOption(
    '--al-threshold <N>',
    `Alert when the authority level is N or more (${DEFAULT_CHECK.al_threshold})`,
    { highest: 4, whole: true },
  ),
  new Option('--no-ghost-alert', 'Do not alert on confirmed ghosts'),
  new Option('--no-fault-alert', 'Do not alert on faults'),
];

const OPTIONS = {
  'Options:': [wordOption('--format', ['table', 'json'], 'How to print the report (table)')],
  ...INPUT_OPTIONS,
  'Checking thresholds:': THRESHOLD_OPTIONS,
  'Running rules:': [
    valueOption('--rules <RULES>', 'Run a rules file, as exported by the app'),
    valueOption('--state <FILE>', 'Go on from the previous run, and take in only new episodes'),
    valueOption('--webhook <URL>', 'Send notices to Slack, Discord or any webhook (needs --state)'),
    new Option(
      '--accept-changes',
      'Accept answers that have changed as the new normal. Give it once (needs --rules and --state)',
    ),
  ],
  'Noticing silence:': [
    valueOption(
      '--max-age <TIME>',
      'Alert on a series whose last episode is older than a time such as 1h',
      readMaxAge,
    ),
    listOption('--retired <SERIES>', 'Exempt a series from --max-age; may be repeated'),
  ],
};

function refuseMismatch(command: Command): void {
  const { rules, state, webhook, maxAge, retired, acceptChanges } = command.opts<RulesFlags>();
  if (webhook !== undefined && state === undefined)
    throw new Failure('--webhook needs --state FILE, which remembers what has been sent.');
  if (acceptChanges && (state === undefined || rules === undefined)) {
    throw new Failure(
      '--accept-changes needs --rules RULES and --state FILE, which remembers what was accepted. Without a state, leave the rows before the change out of the input.',
    );
  }
  if (state !== undefined && rules === undefined && maxAge === undefined)
    throw new Failure('--state needs --rules RULES or --max-age TIME.');
  if (retired && maxAge === undefined) throw new Failure('--retired needs --max-age TIME.');
  const threshold = THRESHOLD_OPTIONS.find(
    (option) => command.getOptionValueSource(option.attributeName()) === 'cli',
  );
  if (threshold && rules !== undefined)
    throw new Failure(`${threshold.long} does not go with --rules. Say it in a rule instead.`);
}

/** Prints the report, and returns the exit code. */
async function check(file: string, flags: RulesFlags, terminal: Terminal): Promise<number> {
  const { input, format, reports, deliveryFailed } = await runRules(file, flags, terminal);
  const status = await (flags.rules === undefined
    ? checkThresholds({ format, series: input }, reports, flags, terminal)
    : printReports(reports, flags.format, terminal));
  if (deliveryFailed) return EXIT.undelivered;
  return status === 'ok' ? EXIT.fine : EXIT.alert;
}

export function checkCommand(terminal: Terminal, setExitCode: SetExitCode): Command {
  return newCommand('check', OPTIONS)
    .description('Check every episode against thresholds, or run rules')
    .usage('FILE [options]')
    .argument('<FILE>', FILE_HELP)
    .hook('preAction', refuseMismatch)
    .action(async (file: string, flags: RulesFlags) => {
      setExitCode(await check(file, flags, terminal));
    });
}
