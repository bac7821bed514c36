import type { ImportInput, ImportTarget } from '../../../workspace/series';
import { LONGEST_EDITABLE } from '../../kit/TextBox';
import { createUserStore } from '../../data/user-stores';

export interface ImportRequest {
  text: string;
  /** If there are any, they are read instead of the text. */
  inputs: ImportInput[];
  target?: ImportTarget;
}

/** The dialog is open while there is a request. */
export const useImport = createUserStore<{ request?: ImportRequest; keptText: string }>(() => ({
  keptText: '',
}));

/** Opens the dialog, or changes what the open one holds. */
export function openImport(changes: Partial<ImportRequest> = {}): void {
  useImport.setState(({ request, keptText }) => ({
    request: { text: keptText, inputs: [], ...request, ...changes },
  }));
}

/** Text that was not imported is there again when the dialog next opens. */
export function closeImport(outcome: 'imported' | 'left'): void {
  useImport.setState(({ request }) => ({
    request: undefined,
    keptText: outcome === 'left' ? (request?.text ?? '') : '',
  }));
}

/** Text that is too long to edit is handled like a file. */
export function importText(text: string): void {
  openImport(
    text.length > LONGEST_EDITABLE
      ? { inputs: [{ blob: new Blob([text]) }] }
      : { text, inputs: [] },
  );
}

export function importFiles(files: Iterable<File>): void {
  openImport({ inputs: [...files].map((file) => ({ name: file.name, blob: file })) });
}
