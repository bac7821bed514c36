/** Reads promptfoo's CSV: the variables of a test, then an answer for each provider and template. */
import { parseJson, type JsonMap } from '../../json';
import type { LoggedReply } from '../answers/logged-answer';
import type { TableLayout } from '../layouts/layout';
import { describeBadCell } from '../table/columns';
import type { Cell } from '../text/csv-records';
import { asText, failedCall, firstText, questionIn } from './call-parts';
import { filledIn, modelNamer, replyOfOutput, variablesIn } from './promptfoo-parts';

const PROVIDER = /^\[(.+?)\](?: |$)/;
/** The older form starts a cell with its status and scores, as in `[PASS] (1.00)`. */
const GRADE = /^\[(PASS|FAIL|ERROR)\](?: (\((?:-?\d+\.\d\d|undefined)(?:, .*)?\)))?(?:\s+|$)/;
const REASON = /(?:^|\n\n)(?:Pass|Fail) Reason:/g;
const BELOW_REASON = '\n---\n';

function hasStatus(headings: readonly string[], column: number): boolean {
  if (headings[column + 1] !== 'Status' || headings[column + 2] !== 'Score') return false;
  return PROVIDER.test(headings[column]!) || headings[column + 3] === 'Named Scores';
}

/** A heading such as `[eu] latency` could be anyone's, so the older form is told by its cells. */
function answerColumns(headings: readonly string[], firstRow: readonly Cell[]): number[] {
  const columns = [...headings.keys()];
  if (headings.some((heading) => GRADE.test(heading))) return [];
  const withStatus = columns.filter((column) => hasStatus(headings, column));
  if (withStatus.length > 0) return withStatus;
  const hasProvider = (column: number) => PROVIDER.test(headings[column]!);
  const graded = columns.filter((column) => {
    const [grade, , scores] = GRADE.exec(asText(firstRow[column])) ?? [];
    return grade && (scores || hasProvider(column));
  });
  return graded.length > 0 ? columns.filter((at) => graded.includes(at) || hasProvider(at)) : [];
}

function replyOfText(text: string, passed: boolean): LoggedReply {
  const { reply } = replyOfOutput((/^[[{]/.test(text) && parseJson(text)) || text);
  // A JSON answer keeps its own spelling, and with it every digit of a long number.
  return { reply: typeof reply === 'object' ? reply : text, passed };
}

function replyBeside(status: string, text: string): LoggedReply | undefined {
  if (status === 'ERROR') return failedCall(text);
  return status === 'PASS' || status === 'FAIL' ? replyOfText(text, status === 'PASS') : undefined;
}

function replyInGradedCell(cell: string): LoggedReply | undefined {
  const [grade, status = '', scores] = GRADE.exec(cell) ?? [];
  if (!grade) return undefined;
  const body = cell.slice(grade.length).replaceAll('\r\n', '\n');
  const ending = [...body.matchAll(REASON)].at(-1);
  const text = body.slice(0, ending?.index);
  if (status !== 'FAIL') return replyBeside(status, text);
  // Before promptfoo had ERROR, a failed call was a FAIL that no grader had seen.
  if (!ending) return scores ? failedCall(text.split(BELOW_REASON)[0]) : replyOfText(text, false);
  // Some versions repeat the reason above the answer.
  const reason = body.slice(ending.index + ending[0].length).trim();
  const reasonAt = reason ? text.indexOf(reason) : -1;
  const rule = reasonAt < 0 ? -1 : text.indexOf(BELOW_REASON, reasonAt + reason.length);
  return replyOfText(rule < 0 ? text : text.slice(rule + BELOW_REASON.length), false);
}

/** A heading may only name its template, so the variables that it does not show are listed. */
function promptFrom(template: string, variables: JsonMap): string {
  const shown = variablesIn(template);
  const others = Object.entries(variables).filter(
    ([name, value]) => value && !shown.includes(name),
  );
  const listed = others.map(([name, value]) => `${name}: ${asText(value)}`);
  return [filledIn(template, variables), ...listed].join('\n');
}

export const promptfooCsv: TableLayout = {
  label: 'promptfoo',
  fits: (headings, _, firstRow = []) => answerColumns(headings, firstRow).length > 0,
  open(headings, { pass, answers }) {
    const nameOf = modelNamer();
    let columns: number[] | undefined;
    return (cells) => {
      columns ??= answerColumns(headings, cells);
      const named = headings.slice(0, columns[0]).map((name, at) => [name, asText(cells[at])]);
      const variables = Object.fromEntries(
        named.slice(headings[0] === 'Description' ? 1 : 0),
      ) as JsonMap;
      for (const column of columns) {
        const [prefix = '', provider = ''] = PROVIDER.exec(headings[column]!) ?? [];
        const template = headings[column]!.slice(prefix.length);
        const model = firstText(nameOf(provider, template, column));
        const isCurrent = hasStatus(headings, column);
        const text = asText(cells[column]);
        const status = isCurrent ? asText(cells[column + 1]) : text;
        // A test may be meant for some of the providers only.
        if (!text && !status) continue;
        const reply = isCurrent ? replyBeside(status, text) : replyInGradedCell(text);
        if (!reply)
          return pass.badRow(describeBadCell('the status', status, 'PASS, FAIL or ERROR'));
        answers.add({ model, ...questionIn(promptFrom(template, variables)), replies: [reply] });
      }
    };
  },
};
