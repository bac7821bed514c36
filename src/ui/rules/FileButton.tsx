import { FolderOpen } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { Button } from '../kit/Button';

interface Props {
  label: string;
  accept?: string;
  onFile: (file: File | undefined) => void;
}

export function FileButton({ label, accept, onFile }: Props): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button compact icon={FolderOpen} onClick={() => picker.current?.click()}>
        Choose a file…
      </Button>
      <input
        ref={picker}
        type="file"
        accept={accept}
        hidden
        aria-label={label}
        onChange={({ target }) => {
          onFile(target.files?.[0]);
          // So that the same file can be chosen again once it is mended.
          target.value = '';
        }}
      />
    </>
  );
}
