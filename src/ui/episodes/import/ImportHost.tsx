import './import.css';
import { lazy, Suspense, useEffect, useState, type ReactNode } from 'react';
import { ErrorBoundary } from '../../kit/ErrorBoundary';
import { importFiles, importText, useImport } from './store';

const ImportDialog = lazy(() => import('./ImportDialog'));

function isTakenElsewhere({ target, defaultPrevented }: Event): boolean {
  const inOtherDialog = !useImport.getState().request && document.querySelector('.dialog');
  const field =
    target instanceof Element &&
    target.closest('textarea, input:not([type=checkbox], [type=radio]), [contenteditable]');
  return defaultPrevented || Boolean(inOtherDialog) || Boolean(field);
}

function takeData(data: DataTransfer | null): void {
  // A spreadsheet puts a picture of its cells on the clipboard too, so text comes first.
  const text = data?.getData('text/plain') ?? '';
  const files = [...(data?.files ?? [])].filter(({ type }) => !(text && type.startsWith('image/')));
  if (files.length > 0) importFiles(files);
  else if (text) importText(text);
}

/** Takes a paste or a drop anywhere on the page to the import dialog. */
export function ImportHost(): ReactNode {
  const request = useImport((state) => state.request);
  const [dragging, setDragging] = useState(false);

  useEffect(() => {
    const listening = new AbortController();
    const on = <Type extends keyof WindowEventMap>(
      type: Type,
      listener: (event: WindowEventMap[Type]) => void,
    ): void => addEventListener(type, listener, { signal: listening.signal });
    const hasFiles = (event: DragEvent): boolean =>
      event.dataTransfer?.types.includes('Files') ?? false;

    on('paste', (event) => {
      if (isTakenElsewhere(event)) return;
      event.preventDefault();
      takeData(event.clipboardData);
    });
    on('dragover', (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      setDragging(true);
    });
    on('dragleave', (event) => event.relatedTarget ?? setDragging(false));
    on('drop', (event) => {
      setDragging(false);
      if (!hasFiles(event) || event.defaultPrevented) return;
      event.preventDefault();
      takeData(event.dataTransfer);
    });
    return () => listening.abort();
  }, []);

  return (
    <>
      {dragging && <div className="drop-veil">Drop to import</div>}
      {request && (
        <ErrorBoundary what="The import">
          <Suspense>
            <ImportDialog request={request} />
          </Suspense>
        </ErrorBoundary>
      )}
    </>
  );
}
