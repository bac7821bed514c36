import { isYamlSuite } from '../../core/formats/shapes/misplaced-suite';
import { DEFAULT_SERIES } from '../../core/formats/table/table';
import { INSPECT_ARCHIVE, readStart, readText } from '../../core/formats/text/decode';
import { splitRows } from '../../core/probes/input/split-rows';
import type { SuitePrompt } from '../../core/probes/suite';
import { checkSuiteFileSize, readSuiteFile, writeSuiteFile } from '../../core/suite-file';
import type { SuiteSyntax } from '../../core/suite-file';
import type { Task } from '../../core/task';
import { freeName, messageOf } from '../../core/text';
import { ImportCalls, type ImportInput } from '../series';
import { SuiteCalls } from '../suites';
import type { Workspace } from '../workspace';
import { exportResults, type ExportedResults } from './export-results';
import { fileOfSuite } from './export-suite';
import { importSuite, type AddedSuite } from './import-suite';

export interface PromptList {
  prompts: SuitePrompt[];
  split?: SuitePrompt[];
}

export type FileOutcome =
  | ({ kind: 'suite' } & AddedSuite)
  | { kind: 'results'; datasetId: string; name: string; models: string[]; warnings: string[] }
  /** The import of episodes has choices that may settle it, if `hasChoice`. */
  | { kind: 'refused'; message: string; hasChoice?: boolean }
  /** It is neither a suite nor answers, so it is left to the import of episodes. */
  | { kind: 'other' };

const SUITE_KEY = /"format"\s*:\s*"waver-suite"|"(prompts|models)"\s*:\s*\[/;
// A row of results can open with a conversation that is longer than the head.
const ANSWERS = /["']responses["']\s*:\s*\[|^\{"time":"[^"]*","model":.*"prompt":/;

// The logs of promptfoo, UQLM and Inspect start in these ways, and hold such keys further down.
const OTHER_LOG =
  /^\s*\{\s*("(evalId|results|data)"\s*:|"version"\s*:\s*\d+,\s*"(timestamp|status)")/;

/** Only the start is read, since a file of episodes may be huge. */
async function kindOf({ name = '', blob }: ImportInput): Promise<'suite' | 'results' | 'other'> {
  const head = await readStart(blob).catch((error: unknown) => {
    if (messageOf(error) !== INSPECT_ARCHIVE) throw error;
    return '';
  });
  if (OTHER_LOG.test(head)) return 'other';
  if (/\.ya?ml$/i.test(name) || isYamlSuite(head)) return 'suite';
  // Either kind may quote the other's keys, so the one that comes first decides.
  const [suite, answers] = [SUITE_KEY, ANSWERS].map((sign) => sign.exec(head)?.index ?? Infinity);
  if (answers! < suite!) return 'results';
  return suite! < Infinity && /^\s*\{/.test(head) ? 'suite' : 'other';
}

function baseName({ name }: ImportInput): string | undefined {
  return name?.replace(/\.\w+$/, '') || undefined;
}

export class SuiteFileCalls {
  readonly #workspace: Workspace;
  readonly #suites: SuiteCalls;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    this.#suites = new SuiteCalls(workspace);
  }

  async exportSuite(id: string, syntax: SuiteSyntax): Promise<Blob> {
    const columns = await this.#suites.columns(id);
    const file = fileOfSuite(this.#workspace.store, this.#suites.get(id), columns);
    return new Blob([writeSuiteFile(file, syntax)], { type: `application/${syntax}` });
  }

  exportResults(suiteRunId: string, task: Task): Promise<ExportedResults> {
    return exportResults(this.#workspace.store, suiteRunId, task);
  }

  /** Adds a suite file or results to the workspace, whole or not at all. Nothing is replaced or sent. */
  async add(input: ImportInput, task: Task): Promise<FileOutcome> {
    try {
      const kind = await kindOf(input);
      if (kind === 'other') return { kind };
      return await (kind === 'suite' ? this.#addSuite(input) : this.#addResults(input, task));
    } catch (error) {
      task.signal.throwIfAborted();
      return { kind: 'refused', message: messageOf(error) };
    }
  }

  /** Reads a list of prompts, and also as it would be if its lines ended in expected answers. */
  async readList(input: Blob): Promise<PromptList> {
    const prompts = await this.#suites.readPrompts(input);
    return { prompts, split: splitRows(prompts) };
  }

  async #addSuite(input: ImportInput): Promise<FileOutcome> {
    checkSuiteFileSize(input.blob.size);
    const file = readSuiteFile(await readText(input.blob), baseName(input));
    return { kind: 'suite', ...(await importSuite(this.#workspace, file)) };
  }

  async #addResults(input: ImportInput, task: Task): Promise<FileOutcome> {
    // The calls hold one preview, and that of the open dialog of episodes must not be disturbed.
    const imports = new ImportCalls(this.#workspace);
    const outcome = await imports.preview([input], {}, task);
    if (!outcome.ok) {
      const { message, choice } = outcome.refusal;
      return { kind: 'refused', message, hasChoice: choice !== undefined };
    }
    const { id, series, warnings } = outcome.preview;
    const taken = this.#workspace.store.all('datasets').map(({ name }) => name);
    const name = freeName(baseName(input) ?? 'Results', taken);
    const { datasetId } = await imports.accept(id, { kind: 'new', name }, task);
    return {
      kind: 'results',
      datasetId,
      name,
      models: series.map((each) => each.name).filter((model) => model !== DEFAULT_SERIES),
      warnings: warnings.map(({ message }) => message),
    };
  }
}
