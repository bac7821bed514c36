import { render } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { useImport } from '../../src/ui/episodes/import/store';
import { App } from '../../src/ui/shell/App';
import { connectWorkspace, useWorkspace } from '../../src/ui/data/workspace';
import { startApi } from './workspace';

const alwaysAsync = (calls) =>
  new Proxy(calls, {
    get:
      (target, name) =>
      async (...args) =>
        target[name](...args),
  });

/** The whole app on the real calls, without a Worker. `prepare` fills the workspace first. */
export async function renderApp(hash, { prepare, ...options } = {}) {
  const started = await startApi(options);
  await prepare?.(started);
  const api = Object.fromEntries(
    Object.entries(started.api).map(([feature, calls]) => [feature, alwaysAsync(calls)]),
  );
  history.replaceState(null, '', hash);
  useWorkspace.setState(useWorkspace.getInitialState(), true);
  useImport.setState(useImport.getInitialState(), true);
  connectWorkspace(async (onCatalogue) => {
    await api.catalogue.subscribe(onCatalogue);
    return { api, death: new Promise(() => {}) };
  });
  render(<App />);
  return { ...started, user: userEvent.setup() };
}
