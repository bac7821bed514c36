import { useState } from 'react';
import { formatCount, messageOf } from '../../core/text';
import { call } from '../data/workspace';

interface FileText {
  text: string;
  /** The reason why the last file was not read. The text then stays as it was. */
  fileError: string | undefined;
  type: (text: string) => void;
  read: (file: File | undefined) => void;
}

/** Holds a field's text, which the user types or takes from a small file. */
export function useFileText(mostKilobytes: number): FileText {
  const [text, setText] = useState('');
  const [fileError, setFileError] = useState<string>();
  const type = (next: string): void => {
    setText(next);
    setFileError(undefined);
  };
  const read = (file: File | undefined): void => {
    if (!file) return;
    if (file.size > mostKilobytes * 1000) {
      setFileError(`${file.name} is over ${formatCount(mostKilobytes)} kB. Choose a smaller file.`);
      return;
    }
    call((api) => api.imports.readText(file)).then(type, (error: unknown) =>
      setFileError(`${file.name}: ${messageOf(error)}`),
    );
  };
  return { text, fileError, type, read };
}
