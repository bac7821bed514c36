import './files.css';
import { useEffect, type ReactNode } from 'react';
import { TaskProgress } from '../../kit/TaskProgress';
import { href, useAddress } from '../../shell/address';
import { addressOf, cancelSuiteImport, importChosen, useSuiteImport } from './import-store';
import { ImportedNotice } from './ImportedNotice';

function takeDrop(event: DragEvent): void {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length === 0 || event.defaultPrevented || document.querySelector('.dialog')) return;
  event.preventDefault();
  importChosen(...files);
}

/** Takes files that are dropped anywhere on the page, and says what came of any that were imported. */
export function SuiteDropTarget({ children }: { children?: ReactNode }): ReactNode {
  const state = useSuiteImport();
  const { suite, dataset, tab } = useAddress().params;
  // News of what was added shows only beside it, while a refusal stays until it is dismissed.
  const here = href('suites', { suite, dataset, tab });
  const isNear = state.files.some(({ outcome }) => addressOf(outcome) === here);
  const shown = state.files.filter(({ outcome }) => isNear || outcome.kind === 'refused');
  // The document hears of a drop after an open editor, and before the page's import of episodes.
  useEffect(() => {
    document.addEventListener('drop', takeDrop);
    return () => document.removeEventListener('drop', takeDrop);
  }, []);
  return (
    <>
      <div className="stack tight imported-files" aria-live="polite">
        {shown.map((file, index) => (
          <ImportedNotice key={index} file={file} />
        ))}
        <TaskProgress task={state} onCancel={cancelSuiteImport} />
      </div>
      {children}
    </>
  );
}
