import { useState } from 'react';
import { formatCount } from '../../core/text';

interface FileText {
  text: string;
  /** Why the last file was not read. The text is then as it was. */
  fileError: string | undefined;
  type: (text: string) => void;
  read: (file: File | undefined) => void;
}

/** Text that is typed, or read from a small file. */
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
    file.text().then(type, () => setFileError(`${file.name} could not be read. Choose it again.`));
  };
  return { text, fileError, type, read };
}
