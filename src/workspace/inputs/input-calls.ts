import { surveyRecords, type Survey } from '../../core/formats/pointing/survey';
import { sourceOf } from '../../core/formats/text/blob-source';
import { linesAround, type NumberedLine } from '../../core/formats/text/lines-around';
import type { ImportChoices } from '../../core/formats/types';
import type { Task } from '../../core/task';
import { pacer } from '../pacing';

export class InputCalls {
  /** Gives the first records of an input, or undefined if it has none with fields. */
  survey(blob: Blob, choices: ImportChoices): Promise<Survey | undefined> {
    return surveyRecords(sourceOf(blob), choices);
  }

  linesAround(blob: Blob, line: number, task: Task): Promise<NumberedLine[]> {
    return linesAround(sourceOf(blob, pacer(task.signal)), line, task);
  }
}
