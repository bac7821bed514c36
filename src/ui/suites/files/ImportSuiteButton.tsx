import { Upload } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import type { Button } from '../../kit/Button';
import { FileButton } from '../../kit/FileButton';
import { importChosen } from './import-store';

/** What came of the files is shown by `SuiteDropTarget`. */
export function ImportSuiteButton(look: ComponentProps<typeof Button>): ReactNode {
  return (
    <FileButton
      multiple
      compact={false}
      icon={Upload}
      label="Suite or results files"
      title="Add a suite file, or results, to this workspace"
      onFiles={importChosen}
      {...look}
    >
      {look.children ?? 'Import'}
    </FileButton>
  );
}
