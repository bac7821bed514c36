import type { Progress } from '../../../core/task';
import type { ImportInput } from '../../../workspace/series';
import type { FileOutcome } from '../../../workspace/suite-files';
import { createTaskSlot } from '../../data/task-slot';
import { createUserStore } from '../../data/user-stores';
import { openImport } from '../../episodes/import/store';
import { go, href } from '../../shell/address';

export interface ImportedFile {
  input: ImportInput;
  outcome: FileOutcome;
}

interface State {
  running: boolean;
  progress?: Progress;
  /** What came of the latest files. It stays until it is dismissed or others are imported. */
  files: ImportedFile[];
}

const slot = createTaskSlot();
const waiting: ImportInput[] = [];

export function cancelSuiteImport(): void {
  waiting.length = 0;
  slot.cancel();
}

export const useSuiteImport = createUserStore<State>(
  () => ({ running: false, files: [] }),
  cancelSuiteImport,
);

export function dismissImported(file: ImportedFile): void {
  useSuiteImport.setState(({ files }) => ({ files: files.filter((other) => other !== file) }));
}

export function addressOf(outcome: FileOutcome): string | undefined {
  if (outcome.kind === 'suite') return href('suites', { suite: outcome.id });
  return outcome.kind === 'results' ? href('suites', { dataset: outcome.datasetId }) : undefined;
}

/** Imports each file by itself, so that a bad one keeps no other out. Later files wait their turn. */
export async function importSuiteFiles(inputs: ImportInput[]): Promise<void> {
  waiting.push(...inputs);
  if (useSuiteImport.getState().running) return;
  useSuiteImport.setState({ running: true, progress: undefined, files: [] });
  const from = location.hash.split('?')[0];
  const others: ImportInput[] = [];
  while (waiting.length > 0) {
    const input = waiting.shift()!;
    const ending = await slot.run(
      (api, task) => api.suiteFiles.add(input, task),
      (progress: Progress) => useSuiteImport.setState({ progress }),
    );
    if (!ending) continue;
    const outcome: FileOutcome =
      'value' in ending ? ending.value : { kind: 'refused', message: ending.error };
    if (outcome.kind === 'other') others.push(input);
    else useSuiteImport.setState(({ files }) => ({ files: [...files, { input, outcome }] }));
  }
  useSuiteImport.setState({ running: false });
  const [first] = useSuiteImport
    .getState()
    .files.flatMap(({ outcome }) => addressOf(outcome) ?? []);
  if (first && location.hash.split('?')[0] === from) go(first);
  if (others.length > 0) openImport({ inputs: others });
}

export function importChosen(...files: File[]): void {
  void importSuiteFiles(files.map((file) => ({ name: file.name, blob: file })));
}
