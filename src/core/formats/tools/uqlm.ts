/** Reads UQLM's results: `to_dict()`, and `to_df()` as CSV or in any of pandas' JSON layouts. */
import { isJsonMap, listIn, mapIn, type Json, type JsonMap } from '../../json';
import type { LoggedReply } from '../answers/logged-answer';
import type { TableLayout } from '../layouts/layout';
import type { Shape } from '../shapes/shape';
import type { Collector } from '../table/collector';
import { describeBadCell } from '../table/columns';
import { keyOf, namesCi } from '../table/headings';
import { parseLoosely } from '../text/loose-json';
import { asText, firstText, questionIn } from './call-parts';
import { recordShape } from './record-shape';

const LABEL = 'UQLM';
const SAMPLES = 'sampled_responses';
/** UQLM writes this in place of an answer when every attempt at a call has failed. */
const FAILED = 'Unable to get response';

/** UQLM names no model, but people add one when they join the results of several. */
type Row = [prompt: unknown, response: unknown, samples: unknown, model?: unknown];

function replyOfText(text: unknown): LoggedReply {
  return text === FAILED ? { failure: FAILED } : { reply: asText(text) };
}

function readRow({ pass, answers }: Collector, [prompt, response, written, model]: Row): void {
  const samples = typeof written === 'string' && written ? parseLoosely(written) : written || [];
  if (!Array.isArray(samples))
    return pass.badRow(describeBadCell(SAMPLES, written, "a list such as ['Paris', 'Lyon']"));
  answers.add({
    model: firstText(model),
    ...questionIn(prompt),
    replies: [response, ...listIn(samples)].map(replyOfText),
  });
}

function hasHeadings(headings: readonly string[]): boolean {
  const keys = headings.map(keyOf);
  return keys.includes(SAMPLES) && keys.includes('response') && !headings.some(namesCi);
}

function rowPicker(headings: readonly string[]): (cells: readonly unknown[]) => Row {
  const [prompt, response, samples, model] = ['prompt', 'response', SAMPLES, 'model'].map((name) =>
    headings.map(keyOf).indexOf(name),
  );
  return (cells) => [cells[prompt!], cells[response!], cells[samples!], cells[model!]];
}

/** A column is a list, or an object with a key for each row. */
function cellsOf(column: Json | undefined): Json[] {
  return isJsonMap(column) ? Object.values(column) : listIn(column);
}

/** In `to_dict()`, `responses` holds one answer for each prompt, and not the repeats of one. */
function rowsIn(document: JsonMap): Row[] {
  const headings = listIn(document.columns).map(asText);
  if (hasHeadings(headings)) return listIn(document.data).map(listIn).map(rowPicker(headings));
  const data = isJsonMap(document.data) ? document.data : document;
  const [prompts, responses, samples, models] = [
    cellsOf(data.prompts ?? data.prompt),
    cellsOf(data.responses ?? data.response),
    cellsOf(data[SAMPLES]),
    cellsOf(data.model),
  ];
  const isResult = data !== document && 'metadata' in document && prompts.length > 0;
  if (responses.length === 0 || !(isResult || Array.isArray(samples[0]))) return [];
  const length = Math.max(prompts.length, responses.length, samples.length);
  return Array.from({ length }, (_, row) => [
    prompts[row],
    responses[row],
    samples[row],
    models[row],
  ]);
}

export const uqlmColumns: Shape = {
  label: LABEL,
  open:
    ({ collector }) =>
    (document) => {
      if (!(SAMPLES in document || 'data' in document)) return false;
      const rows = rowsIn(mapIn(document));
      const { data } = document;
      const samples = (mapIn(data)[SAMPLES] ?? document[SAMPLES] ?? data) as object;
      const spotOf = (row: number) => ({ holder: samples, keys: [row] });
      collector.pass.each(rows, 'episode', (row) => readRow(collector, row), spotOf);
      return rows.length > 0;
    },
};

export const uqlmRecord = recordShape({
  label: LABEL,
  textKeys: [SAMPLES],
  expectation: `a row of UQLM, with response and ${SAMPLES}`,
  fits: (row) => SAMPLES in row && 'response' in row,
  open: (collector) => (row) => {
    if ('response' in row) readRow(collector, [row.prompt, row.response, row[SAMPLES], row.model]);
    return 'response' in row;
  },
});

export const uqlmCsv: TableLayout = {
  label: LABEL,
  fits: hasHeadings,
  open(headings, collector) {
    const pick = rowPicker(headings);
    return (cells) => readRow(collector, pick(cells));
  },
};
