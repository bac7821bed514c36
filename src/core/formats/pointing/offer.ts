/** Decides when to offer that the user point at fields, and says what there is to point at. */
import { isField, TIME } from '../../episodes/fields';
import type { LateFacts } from '../pass';
import { UNKNOWN_INPUT } from '../refusal';
import { namesCi } from '../table/headings';
import type { ImportChoices, Reading, ReadOutcome, Remark, Source } from '../types';
import { nameFields } from './pointed-records';
import { rolesIn } from './roles';
import { surveyRecords, type Survey } from './survey';

const TEXT_LEFT_OUT = /^Left out \S+ columns? of text/;

function withOffer(remark: Remark, { fields, suggested }: Survey): Remark {
  return { ...remark, pointing: { fields: nameFields(fields), suggested } };
}

/** A bad row calls for pointing only in a log of answers that was mistaken for something else. */
function isUnknownLog({ fields, suggested }: Survey): boolean {
  const isKnown = fields.some(({ path }) => namesCi(path) || path === 'responses');
  return !isKnown && suggested.promptField !== undefined;
}

/** Whether the numbers that were read leave out what the records seem to be about. */
function missesSubstance({ series }: Reading, { fields, suggested }: Survey): boolean {
  const { answerField, valueField, timeField } = suggested;
  if (series.some(({ answers }) => answers)) return suggested.promptField !== undefined;
  const isTimed = series.some(({ episodes }) => episodes.columns.has(TIME));
  const isNested = fields.some(({ path, depth }) => path === valueField && depth > 0);
  return answerField !== undefined || isNested || (timeField !== undefined && !isTimed);
}

async function offerInRefusal(
  refusal: Remark,
  { isUnderstood }: LateFacts,
  survey: () => Promise<Survey | undefined>,
): Promise<Remark> {
  const isLost =
    refusal.choice === 'jsonPath' ||
    refusal.choice === 'answerField' ||
    refusal.message.startsWith(UNKNOWN_INPUT);
  const mayBeMistaken = refusal.choice === 'skipBadRows' && !isUnderstood;
  const found = isLost || mayBeMistaken ? await survey() : undefined;
  return found?.fields.length && (isLost || isUnknownLog(found))
    ? withOffer(refusal, found)
    : refusal;
}

async function offerInWarning(
  reading: Reading,
  survey: () => Promise<Survey | undefined>,
): Promise<Reading> {
  const { warnings, series } = reading;
  const index = warnings.findIndex(({ message }) => TEXT_LEFT_OUT.test(message));
  const isUnderstood = series.some(
    ({ answers, episodes }) =>
      answers?.rows.some(({ hasNoPrompt }) => !hasNoPrompt) ??
      [...episodes.columns.keys()].some(isField),
  );
  const found = index >= 0 && !isUnderstood ? await survey() : undefined;
  if (!found || !missesSubstance(reading, found)) return reading;
  return { ...reading, warnings: warnings.with(index, withOffer(warnings[index]!, found)) };
}

/** Adds the offer to the refusal of an unknown input, or to the warning that its text was left out. */
export async function withPointingOffer(
  outcome: ReadOutcome,
  source: Source,
  choices: ImportChoices,
  lateFacts: LateFacts,
): Promise<ReadOutcome> {
  if (rolesIn(choices).length > 0) return outcome;
  const survey = (): Promise<Survey | undefined> => surveyRecords(source, choices);
  return outcome.ok
    ? { ok: true, reading: await offerInWarning(outcome.reading, survey) }
    : { ok: false, refusal: await offerInRefusal(outcome.refusal, lateFacts, survey) };
}
