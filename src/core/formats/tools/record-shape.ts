import type { JsonMap } from '../../json';
import type { LateFacts } from '../pass';
import type { Shape } from '../shapes/shape';
import type { Collector } from '../table/collector';
import { namesCi } from '../table/headings';

/** A record that a tool writes for each call: alone, in a list or one a line. */
export interface ToolRecord extends Pick<Shape, 'textKeys'> {
  label: string;
  /** What such a record holds, in words that follow "expected". */
  expectation: string;
  fits: (record: JsonMap, lateFacts: LateFacts) => boolean;
  /** Makes the reader for one input. It returns false for a record that it cannot read. */
  open: (collector: Collector) => (record: JsonMap) => boolean;
}

/** Once one record fits, an object of another kind is a bad row rather than an episode. */
export function recordShape({ label, textKeys, expectation, fits, open }: ToolRecord): Shape {
  return {
    label,
    textKeys,
    open({ collector }) {
      const { pass } = collector;
      let read: ((record: JsonMap) => boolean) | undefined;
      return (value) => {
        const record = value as JsonMap;
        if (!read) {
          // An episode or a row of recorded answers may carry the call that it came from.
          if (pass.lateFacts.hasAnswers || !fits(record, pass.lateFacts)) return false;
          if (Array.isArray(record.responses) || Object.keys(record).some(namesCi)) return false;
          read = open(collector);
        }
        if (!read(record)) pass.badRow(`there is another kind of object; expected ${expectation}`);
        return true;
      };
    },
  };
}
