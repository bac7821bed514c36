import { unwatchedTask, type Task } from '../task';
import { bareNumbersReader, startsWithNumbers } from './readers/bare-numbers';
import { codeFenceReader, hasCodeFence } from './readers/code-fence';
import { Collector, type Reader } from './table/collector';
import { csvReader } from './readers/csv';
import { findHeader } from './readers/csv-header';
import { BLOCK_SIZE } from './text/blocks';
import { positionAfter, TEXT_START } from './text/position';
import { syntaxOf } from './text/syntax';
import { decode, INSPECT_ARCHIVE, WESTERN } from './text/decode';
import { JsonReader } from './readers/json';
import { jsonLinesReader } from './readers/json-lines';
import type { JsonSink } from './readers/json-sink';
import { JsonWalker } from './readers/json-walker';
import { isOwnFormat } from './format-names';
import { checkLimit } from './limits';
import { noLateFacts, Pass, ReadAgain, type LateFacts } from './pass';
import { withPointingOffer } from './pointing/offer';
import { PointedJson } from './pointing/pointed-json';
import { pointedTableReader } from './pointing/pointed-table';
import { rolesIn } from './pointing/roles';
import { withRecordsPath } from './pointing/survey';
import { isPrintedFrame, printedFrameReader } from './readers/printed-frame';
import { scoreRecorded, type ScoringHelp } from './scoring/recorded-scoring';
import { isRunLength } from './scoring/scores';
import { isYamlSuite, refuseSuite } from './shapes/misplaced-suite';
import { EMPTY_INPUT, quote, Refusal, remarkOf, UNKNOWN_INPUT } from './refusal';
import type { ImportChoices, MeaningScorer, Reading, ReadOutcome, Source } from './types';

const JSON_LINE = /^(\{|\[\s*\{)/m;
const JSON_FIELD = /^\s*"[^"\r\n]+" ?: ?[[{"\dtfn-]/;
/** A log whose start was cut off begins with the end of a row. */
const END_OF_ROW = /^[^\r\n]*\},?[\r\n]+\{"/;

type Opener = (head: string, collector: Collector) => Reader | false | undefined;

function sinkFor(collector: Collector): JsonSink {
  const isPointed = rolesIn(collector.pass.choices).length > 0;
  return isPointed ? new PointedJson(collector) : new JsonWalker(collector);
}

/** Each opener sees the start of the text. The first reader that is returned reads all of it. */
const READERS: Opener[] = [
  (head) => isYamlSuite(head) && refuseSuite(),
  (head, collector) =>
    syntaxOf(head) === 'json-lines' && jsonLinesReader(collector.pass, sinkFor(collector)),
  (head, collector) =>
    syntaxOf(head) === 'json' && new JsonReader(collector.pass, sinkFor(collector)),
  (head, collector) => hasCodeFence(head) && codeFenceReader(collector),
  (head, collector) =>
    rolesIn(collector.pass.choices).length > 0 &&
    !JSON_LINE.test(head.split('"', 1)[0]!) &&
    pointedTableReader(head, collector),
  (head, collector) => END_OF_ROW.test(head) && titledJsonReader(head, collector),
  (head) => JSON_FIELD.test(head) && !JSON_LINE.test(head) && refuseUnopened(head),
  (head, collector) => isPrintedFrame(head) && printedFrameReader(collector),
  (head, collector) => {
    const header = findHeader(head);
    const isTable = header?.isKnown || !(startsWithNumbers(head) || JSON_LINE.test(head));
    return header && isTable && csvReader(collector, header);
  },
  (head, collector) => startsWithNumbers(head) && bareNumbersReader(collector, head),
  titledJsonReader,
];

function refuseUnopened(head: string): never {
  const { line } = positionAfter(TEXT_START, head.slice(0, head.indexOf('"')));
  throw new Refusal(`At line ${line}, the JSON lacks its opening "{".`, undefined, line);
}

/** Reads JSON that stands under a comment or a line of prose. */
function titledJsonReader(head: string, collector: Collector): Reader | undefined {
  const start = head.search(JSON_LINE);
  if (start <= 0) return undefined;
  const title = head.slice(0, start);
  const reader = openReader(head.slice(start), collector);
  const { pass } = collector;
  const { line } = positionAfter(TEXT_START, title.trimEnd());
  if (pass.choices.skipBadRows && END_OF_ROW.test(head))
    pass.badRow('a row lacks its start', { place: `line ${line}`, line });
  else pass.warn(`Left out ${quote(title)}, which stands above the JSON.`, undefined, line);
  let isFirst = true;
  return {
    push(text) {
      // The title's line ends stay, to keep the line numbers true.
      reader.push(isFirst ? title.replace(/[^\r\n]/g, '') + text.slice(start) : text);
      isFirst = false;
    },
    end: () => reader.end(),
  };
}

function openReader(head: string, collector: Collector): Reader {
  for (const open of READERS) {
    const reader = open(head, collector);
    if (reader) return reader;
  }
  throw new Refusal(
    `${UNKNOWN_INPUT} ${quote(head)}. Expected JSON, bare numbers, or a table with a header row such as time,ci_out.`,
  );
}

/** Starts to read `text`, which is the whole input or at least its first block. */
function startReading(text: string, collector: Collector): Reader {
  if (!text.trim()) throw new Refusal(`${EMPTY_INPUT}.`);
  const reader = openReader(text.slice(0, text.search(/\S/) + BLOCK_SIZE), collector);
  reader.push(text);
  return reader;
}

function checkChoices({ runLength, emaWeight, stepSeconds }: ImportChoices): void {
  if (runLength !== undefined && !isRunLength(runLength)) {
    throw new Refusal('A run must be 2 to 8 scores long.', 'runLength');
  }
  if (emaWeight !== undefined && !(emaWeight > 0 && emaWeight <= 1)) {
    throw new Refusal("The EMA's weight must be above 0, and at most 1.", 'emaWeight');
  }
  if (stepSeconds !== undefined && !(stepSeconds > 0 && Number.isFinite(stepSeconds))) {
    throw new Refusal('The step must be more than 0 seconds.', 'stepSeconds');
  }
}

/** Puts all of a source in the collector, and returns its format. */
async function readSource(source: Source, collector: Collector, task: Task): Promise<string> {
  let reader: Reader | undefined;
  let head = '';
  try {
    for await (const text of decode(source, collector.pass, task)) {
      if (reader) reader.push(text);
      else if (text.trim()) reader = startReading(head + text, collector);
      else checkLimit('row', (head += text).length);
    }
  } catch (error) {
    if (!(error instanceof Refusal && error.message === INSPECT_ARCHIVE)) throw error;
    const [role] = rolesIn(collector.pass.choices);
    if (role) throw new Refusal('An archive has no fields to point at.', role);
    // Few inputs are archives, so the code that unpacks them is loaded only for one.
    const { readInspectArchive } = await import('./tools/inspect-archive');
    return readInspectArchive(source, collector, task);
  }
  return (reader ?? startReading(head, collector)).end();
}

async function readOnce(source: Source, pass: Pass, help: ScoringHelp): Promise<Reading> {
  let inner: string | undefined;
  const collector: Collector = new Collector(pass, (text) =>
    pass.within(() => (inner = startReading(text, collector).end())),
  );
  const outer = await readSource(source, collector, help.task);
  const isWrapped = inner !== undefined && isOwnFormat(outer) && !isOwnFormat(inner);
  const named = isWrapped ? `${inner}, in a tool result` : outer;
  const format = collector.answerRows.describe(named);
  const found = collector.finish();
  const { table, rows } = collector.recorded;
  const series = table.length > 0 ? await scoreRecorded(pass, found, rows, help) : found;
  return {
    format: pass.lateFacts.encoding === WESTERN ? `${format} (${WESTERN})` : format,
    series,
    ...(pass.units.size > 0 && { units: pass.units }),
    ...(pass.lastAnswered.size > 0 && { lastAnswered: pass.lastAnswered }),
    guesses: [...pass.guesses.values()],
    warnings: [...pass.warnings.values()],
    skippedRows: pass.skippedRows,
  };
}

async function readWhole(
  source: Source,
  choices: ImportChoices,
  lateFacts: LateFacts,
  help: ScoringHelp,
): Promise<Reading> {
  checkChoices(choices);
  checkLimit('bytes', source.size);
  const placed = await withRecordsPath(source, choices);
  for (;;) {
    try {
      return await readOnce(source, new Pass(placed, lateFacts), help);
    } catch (error) {
      if (!(error instanceof ReadAgain)) throw error;
    }
  }
}

/**
 * Reads episodes in any format. Bad input is returned as a refusal, so this throws only if the task
 * is cancelled or the source fails. `pause` is awaited between rows while answers are scored, for a
 * caller that has other work to let in.
 */
export async function readEpisodes(
  source: Source,
  choices: ImportChoices,
  task: Task = unwatchedTask(),
  pause: () => Promise<void> = () => Promise.resolve(),
  scoreMeaning?: MeaningScorer,
): Promise<ReadOutcome> {
  const lateFacts = noLateFacts();
  const outcome = await readWhole(source, choices, lateFacts, { task, pause, scoreMeaning }).then(
    (reading): ReadOutcome => ({ ok: true, reading }),
    (error: unknown): ReadOutcome => {
      if (!(error instanceof Refusal)) throw error;
      return { ok: false, refusal: remarkOf(error) };
    },
  );
  return withPointingOffer(outcome, source, choices, lateFacts);
}
