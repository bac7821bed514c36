/** The verdict for programs. */
import type { PromptSide } from '../../core/comparison';
import { harmless } from '../../core/harmless';
import { weakestFirst } from '../../core/report';
import { isUnsteady, isWrong, verdictOf, type ModelSection } from './findings';

const sideAsJson = ({ answers, samples, accuracy }: PromptSide): object => ({
  samples,
  accuracy,
  answers,
});

function promptsOf({ comparison, run, lonePrompts = [], wordings }: ModelSection): object[] {
  const wordingOf = ({ address }: PromptSide) => wordings?.get(address as number);
  if (run) {
    return weakestFirst(run).map(({ prompt, expected, after }) => ({
      ...{ prompt, verdict: 'no baseline', expected },
      ...{ wrong: isWrong(after), unsteady: isUnsteady(after), wording: wordingOf(after) },
      after: sideAsJson(after),
    }));
  }
  const compared = (comparison?.prompts ?? []).map(
    ({ prompt, decision, doubt, before, after, ...more }) => ({
      ...{ prompt, verdict: decision, reason: doubt, ...more, wording: wordingOf(after) },
      ...{ before: sideAsJson(before), after: sideAsJson(after) },
    }),
  );
  const lone = lonePrompts.map(({ prompt, reason }) => ({
    prompt,
    verdict: 'not assessed',
    reason,
  }));
  const isGood = ({ verdict }: { verdict: string }) => verdict === 'better' || verdict === 'same';
  return [...compared.filter((one) => !isGood(one)), ...lone, ...compared.filter(isGood)];
}

function modelAsJson(section: ModelSection): object {
  const { name, outcome, finding, error, comparison, run } = section;
  const { before, accuracyChange, hiding, settings } = comparison ?? {};
  const { after, notes = [] } = comparison ?? run ?? {};
  return {
    ...{ name, verdict: verdictOf(outcome), finding, error, notes },
    ...{ before, after, accuracyChange, hiding, settings },
    prompts: promptsOf(section),
  };
}

/** `sections` come worst first. */
export function verdictAsJson(sections: readonly ModelSection[]): string[] {
  const verdict = verdictOf(sections[0]!.outcome);
  const json = JSON.stringify({ schemaVersion: 1, verdict, models: sections.map(modelAsJson) });
  // What this spells out can stand only within a string, where the escape means the same.
  return [harmless(json), '\n'];
}
