import { csvReader } from '../readers/csv';
import { Refusal } from '../refusal';
import type { Collector, Reader } from '../table/collector';
import { PointedRecords } from './pointed-records';
import { rolesIn } from './roles';
import { headerByWidth, recordMaker } from './table-records';

/** Reads each row of a table by the fields that were pointed at, whatever its headings mean. */
export function pointedTableReader(head: string, collector: Collector): Reader {
  const { choices } = collector.pass;
  const header = headerByWidth(head);
  if (!header) {
    throw new Refusal(
      'The input has no fields to point at. Expected JSON objects, or a table with a header row.',
      rolesIn(choices)[0],
    );
  }
  const records = new PointedRecords(collector);
  const recordOf = recordMaker(header.headings);
  const reader = csvReader(collector, header, {
    label: records.label,
    isNumeric: choices.answerField === undefined,
    open: () => (cells) => records.take(recordOf(cells)),
  });
  return {
    push: reader.push,
    end() {
      const format = reader.end();
      records.end();
      return format;
    },
  };
}
