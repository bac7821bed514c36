import { Option, type Command } from 'commander';
import { DEFAULT_CHECK } from '../core/check/threshold-check';
import { newCommand, numberOption, valueOption, wordOption, type SetExitCode } from './flags';
import { FILE_HELP, INPUT_OPTIONS, readInput } from './input';
import { checkRules, type RulesFlags } from './rules/check-rules';
import { Failure, type Terminal } from './terminal';
import { checkThresholds, type ThresholdFlags } from './thresholds';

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
  ],
};

type CheckFlags = ThresholdFlags & RulesFlags & { rules?: string };

function refuseMismatch(command: Command): void {
  const { rules, state, webhook } = command.opts<CheckFlags>();
  if (webhook !== undefined && state === undefined)
    throw new Failure('--webhook needs --state FILE, which remembers what has been sent.');
  if (state !== undefined && rules === undefined) throw new Failure('--state needs --rules RULES.');
  const threshold = THRESHOLD_OPTIONS.find(
    (option) => command.getOptionValueSource(option.attributeName()) === 'cli',
  );
  if (threshold && rules !== undefined)
    throw new Failure(`${threshold.long} does not go with --rules. Say it in a rule instead.`);
}

export function checkCommand(terminal: Terminal, setExitCode: SetExitCode): Command {
  return newCommand('check', OPTIONS)
    .description('Check every episode against thresholds, or run rules')
    .usage('FILE [options]')
    .argument('<FILE>', FILE_HELP)
    .hook('preAction', refuseMismatch)
    .action(async (file: string, flags: CheckFlags) => {
      setExitCode(
        flags.rules === undefined
          ? await checkThresholds(await readInput(file, flags, terminal), flags, terminal)
          : await checkRules(file, flags.rules, flags, terminal),
      );
    });
}
