import { FolderOpen } from 'lucide-react';
import { useRef, type ComponentProps, type ReactNode } from 'react';
import { Button } from './Button';

interface Props extends ComponentProps<typeof Button> {
  /** The name of the field behind the button. */
  label: string;
  accept?: string;
  multiple?: boolean;
  onFiles: (first: File, ...others: File[]) => void;
}

export function FileButton({ label, accept, multiple, onFiles, ...button }: Props): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button compact icon={FolderOpen} {...button} onClick={() => picker.current?.click()}>
        {button.children ?? (multiple ? 'Choose files…' : 'Choose a file…')}
      </Button>
      <input
        ref={picker}
        type="file"
        accept={accept}
        multiple={multiple}
        hidden
        aria-label={label}
        onChange={({ target }) => {
          const [first, ...others] = target.files ?? [];
          if (first) onFiles(first, ...others);
          // Clearing the field lets the same file be chosen again once it is mended.
          target.value = '';
        }}
      />
    </>
  );
}
