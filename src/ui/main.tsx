import '@fontsource-variable/inter/wght.css';
import './kit/tokens.css';
import './kit/base.css';
import './kit/controls.css';
import './kit/surfaces.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { connectToWorker } from '../worker/client';
import { ErrorBoundary } from './kit/ErrorBoundary';
import { followTheme } from './settings/theme';
import { App } from './shell/App';
import { keepForOffline } from './shell/offline';
import { connectWorkspace } from './data/workspace';

function start(): void {
  followTheme();
  connectWorkspace(connectToWorker);
  if (import.meta.env.PROD) addEventListener('load', keepForOffline);

  createRoot(document.getElementById('root')!).render(
    <StrictMode>
      <ErrorBoundary what="Waver">
        <App />
      </ErrorBoundary>
    </StrictMode>,
  );
  document.getElementById('not-started')!.remove();
}

// A browser that public/start-check.js found too old keeps the notice, and opens no stored data.
if (document.documentElement.dataset.start !== 'too-old') start();
