import { isTimed } from '../core/episodes/columns';
import { advance, initialState } from '../core/rules/engine';
import { columnOf } from '../core/rules/language/names';
import { UNKNOWNS_TO_BLIND } from '../core/rules/lifecycle';
import { STATE, type Frame, type Replay, type RuleState } from '../core/rules/replay';
import { covers, lacksIn, type CompiledRule } from '../core/rules/rule';
import { plural } from '../core/text';
import { wordFlag, type Flags } from './flags';
import { readInput } from './input';
import { namesIn, readRules, rulesFor } from './rules-input';
import { reportAsJson, reportAsTable, reportOn, statusOf } from './rules-report';
import { EXIT, print, warn, type Terminal } from './terminal';

function lacking(rule: CompiledRule, { episodes, others }: Frame): string[] {
  const inOthers = namesIn(rule).flatMap(({ name, series }) => {
    const other = series === undefined ? undefined : others?.get(series);
    const isAbsent = other && columnOf(name, other.episodes.columns.keys()) === undefined;
    return isAbsent ? [`"${series}" has no ${name}, which the rule reads.`] : [];
  });
  const own = lacksIn(rule, { columns: [...episodes.columns.keys()], timed: isTimed(episodes) });
  return [...own, ...new Set(inOthers)];
}

function blindness(state: RuleState, { states }: Replay): string[] {
  if (state.unknowns >= UNKNOWNS_TO_BLIND)
    return [
      `It is blind: it could not be evaluated on the last ${plural(state.unknowns, 'episode')}.`,
    ];
  const blind = states.reduce((count, code) => count + +(code >= STATE.blind), 0);
  return blind > 0 ? [`It was blind for ${plural(blind, 'episode')}, because of gaps.`] : [];
}

function whyIdle({ validUntil, source }: CompiledRule, state: RuleState): string[] {
  if (validUntil !== undefined && (state.lastTime ?? -Infinity) >= validUntil)
    return [`It stopped at its "validUntil", ${source.validUntil}.`];
  if (state.firings >= (source.triggerLimit ?? Infinity) && state.firingFrom === 0)
    return [`It stopped at its "triggerLimit" of ${source.triggerLimit}.`];
  return state.everKnown
    ? []
    : ['It could not be evaluated on any episode: values are missing, or a window never filled.'];
}

export async function checkRules(
  path: string,
  { flags, positionals }: { flags: Flags; positionals: string[] },
  terminal: Terminal,
): Promise<number> {
  const asJson = wordFlag(flags, 'format', ['table', 'json']) === 'json';
  const written = await readRules(path);
  const input = await readInput(positionals, flags, terminal);
  const rules = rulesFor(input, written, path, terminal);
  if (rules.length === 0) warn(terminal, `${path} has no enabled rule, so nothing was checked.`);
  const stretches = new Map(input.map(({ name, episodes }) => [name, { episodes, offset: 0 }]));
  const reports = [...stretches].map(([name, stretch]) => {
    const frame = { ...stretch, others: stretches };
    const replays = rules
      .filter((rule) => covers(rule, name))
      .map((rule) => {
        const { state, replay } = advance(rule, initialState(), frame);
        const lacks = lacking(rule, frame);
        const idle = lacks.length > 0 ? lacks : whyIdle(rule, state);
        for (const sentence of [...idle, ...blindness(state, replay)])
          warn(terminal, `Rule "${rule.source.name}" on "${name}": ${sentence}`);
        return { rule: rule.source.name, replay };
      });
    return reportOn(name, stretch.episodes.length, replays);
  });
  await print(terminal, asJson ? reportAsJson(reports) : reportAsTable(reports));
  return statusOf(reports) === 'ok' ? EXIT.fine : EXIT.alert;
}
