/** JUnit XML: a suite for each model, holding a case for its verdict and one for each prompt. */
import type { PromptComparison } from '../comparison/types';
import { shorten } from '../text';
import { escapeMarkup } from './markup';
import { passes, sectionsOf, type Report, type RunSummary, type Section } from './report';
import { answersInWords, badgeOf, figureInWords, figureRows, OUTCOMES, tallyOf } from './words';

const LONGEST_NAME = 200;

interface Case {
  name: string;
  /** It is absent where the case passed. */
  result?: 'failure' | 'error' | 'skipped';
  message: string;
  lines: (string | undefined)[];
}

/** The verdict has a case of its own, because a total can be worse although no single prompt is. */
function verdictCase({ outcome, finding, comparison, run }: Section): Case {
  const figures = comparison ?? (run && { after: run.after });
  const failed = outcome === 'worse' || outcome === 'changed' ? 'failure' : 'error';
  return {
    name: 'All prompts together',
    result: passes(outcome) ? undefined : failed,
    message: `${OUTCOMES[outcome].label}. ${finding}`,
    lines: [
      ...((comparison ?? run)?.notes ?? []),
      ...(figures ? figureRows(figures) : []).map(
        ({ name, sides }) => `${name}: ${sides.map(figureInWords).join(' → ')}`,
      ),
    ],
  };
}

/** A prompt fails only if its model does, so that the file never fails a job that passed. */
function promptCase(prompt: PromptComparison, mayFail: boolean): Case {
  const { decision, movement, doubt, expected, before, after } = prompt;
  const fails = mayFail && (decision === 'worse' || decision === 'changed');
  return {
    name: prompt.prompt,
    result: fails ? 'failure' : decision === 'not assessed' ? 'skipped' : undefined,
    message: [badgeOf(prompt).label, doubt ?? movement].filter(Boolean).join(': '),
    lines: [
      expected && `Expected: ${expected}`,
      `Before: ${answersInWords(before)}`,
      `After: ${answersInWords(after)}`,
    ],
  };
}

function uncomparedCase({ prompt, expected, after }: RunSummary['prompts'][number]): Case {
  return {
    name: prompt,
    result: 'skipped',
    message: OUTCOMES['no baseline'].label,
    lines: [expected && `Expected: ${expected}`, `Answers: ${answersInWords(after)}`],
  };
}

function casesOf(section: Section): Case[] {
  const { outcome, comparison, run } = section;
  return [
    verdictCase(section),
    ...(comparison?.prompts.map((prompt) => promptCase(prompt, !passes(outcome))) ?? []),
    ...(run?.prompts.map(uncomparedCase) ?? []),
  ];
}

/** Returns a function that escapes names and numbers a repeated one, which GitLab would drop. */
function namer(): (text: string) => string {
  const uses = new Map<string, number>();
  return (text) => {
    const wanted = escapeMarkup(shorten(text, LONGEST_NAME)) || 'Unnamed';
    let [name, count] = [wanted, uses.get(wanted) ?? 1];
    while (uses.has(name)) name = `${wanted} (${++count})`;
    uses.set(name, 1).set(wanted, count);
    return name;
  };
}

function countsOf(cases: readonly Case[]): string {
  const count = (wanted: Case['result']): number =>
    cases.filter(({ result }) => result === wanted).length;
  return `tests="${cases.length}" failures="${count('failure')}" errors="${count('error')}" skipped="${count('skipped')}"`;
}

function bodyOf({ result, message, lines }: Case): string {
  // GitLab and Jenkins would read "[[ATTACHMENT|path]]" in an answer as a file to attach.
  const text = escapeMarkup(
    [message, ...lines].flatMap((line) => (line ? line.replace(/\s+/g, ' ') : [])).join('\n'),
  ).replaceAll('[[ATTACHMENT', '[[ ATTACHMENT');
  if (!result) return `<system-out>${text}</system-out>`;
  return `<${result} message="${escapeMarkup(shorten(message, 500))}">${text}</${result}>`;
}

/** The file holds a failure or an error exactly when the report's outcome does not pass. */
export function reportAsJunit(report: Report): string {
  const sections = sectionsOf(report);
  if (sections.length === 0)
    sections.push({ name: report.title, outcome: 'not assessed', finding: tallyOf([]) });
  const nameSuite = namer();
  const time = new Date(report.time).toISOString().slice(0, 19);
  const suites = sections.map((section) => ({
    name: nameSuite(section.name),
    cases: casesOf(section),
  }));
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="${namer()(report.title)}" ${countsOf(suites.flatMap(({ cases }) => cases))}>`,
    ...suites.flatMap(({ name, cases }) => {
      const nameCase = namer();
      // The model is part of each name, because some readers tell cases apart by that alone.
      const prefix = suites.length > 1 ? `${name}: ` : '';
      return [
        `  <testsuite name="${name}" timestamp="${time}" ${countsOf(cases)}>`,
        ...cases.map(
          (one) =>
            `    <testcase classname="${name}" name="${prefix}${nameCase(one.name)}">${bodyOf(one)}</testcase>`,
        ),
        '  </testsuite>',
      ];
    }),
    '</testsuites>\n',
  ].join('\n');
}
