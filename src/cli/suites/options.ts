/** The flags that `waver run` and `waver compare` share. */
import type { Option } from 'commander';
import { OFFLINE_METHOD_IDS, type OfflineMethodId } from '../../core/agreement/methods';
import type { ImportChoices } from '../../core/formats/types';
import { listOption, wordOption } from '../flags';
import { MODEL_OPTION, OPTION_OF_CHOICE } from '../input';

/** These are the choices that the refusal of a file of answers can ask for. */
export const READING_CHOICES = [
  'dateOrder',
  'decimalMark',
  'zone',
  'skipBadRows',
  'split',
  'jsonPath',
  'promptField',
  'answerField',
  'modelField',
  'timeField',
  'errorField',
  'expectedField',
] as const;

export type ReadingFlags = Pick<ImportChoices, (typeof READING_CHOICES)[number]>;

export interface VerdictFlags extends ReadingFlags {
  report?: string[];
  format?: 'table' | 'json';
  method?: OfflineMethodId;
  meaningModel?: string;
}

/** `usualMethod` says what applies without --method. */
export function verdictOptions(usualMethod: string): Option[] {
  return [
    listOption('--report <FILE>', 'Write a report: .html, .md or JUnit .xml; may be repeated'),
    wordOption('--format', ['table', 'json'], 'How to print the verdict (table)'),
    wordOption('--method', OFFLINE_METHOD_IDS, `How answers are compared (${usualMethod})`),
    MODEL_OPTION,
  ];
}

export const READING_OPTIONS = READING_CHOICES.map((choice) => OPTION_OF_CHOICE[choice]);
