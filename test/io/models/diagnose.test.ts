import { afterEach, expect, test, vi } from 'vitest';
import { originOf } from '../../../src/core/probes/endpoint';
import { REQUEST, sampleModel, serve } from './harness';

const PAGE = 'https://me.example';
const LOCAL = 'http://127.0.0.1:1/v1';

afterEach(() => vi.unstubAllGlobals());

// fetch is replaced, so nothing is sent. `passes` lists the modes in which a bare GET gets through.
test.each([
  { preset: 'ollama', page: 'http://localhost:5183', says: /server is down.*"ollama serve"\.$/ },
  { preset: 'ollama', passes: ['no-cors'], says: /CORS.*OLLAMA_ORIGINS=https:\/\/me\.example / },
  { preset: 'lmstudio', passes: ['no-cors'], says: /me\.example \(CORS\).*--cors/ },
  { preset: 'openai', passes: ['no-cors'], says: /rejected key/ },
  { passes: ['cors'], headers: { 'x-title': 'Mine' }, says: /Remove x-title/ },
  { passes: ['cors'], says: /ended without a reply/ },
  { baseUrl: 'http://gpu.example/v1', says: /me\.example.*mixed content/ },
  { permission: 'denied', says: /Allow local network access for https:\/\/me\.example/ },
  { permission: 'prompt', says: /waiting for permission/ },
  { permission: 'granted', says: /address and port\.$/ },
  { says: /this browser blocks plain http/ },
])(
  'explains %j',
  async ({
    preset = 'custom',
    baseUrl = LOCAL,
    page = PAGE,
    passes = [],
    headers = {},
    permission,
    says,
  }) => {
    vi.stubGlobal(
      'navigator',
      permission ? { permissions: { query: async () => ({ state: permission }) } } : {},
    );
    vi.stubGlobal('fetch', async (_: string, init: RequestInit) => {
      if (!init.headers && passes.includes(init.mode)) return new Response('');
      throw new TypeError('Failed to fetch');
    });
    const connection = {
      endpoint: { id: 'e', name: 'Test', preset, baseUrl, model: 'm', extraBody: {} },
      secrets: { origin: originOf(baseUrl), key: '', headers },
      pageOrigin: page,
    };
    expect((await sampleModel(connection, REQUEST, { timing: { backoffMs: [] } })).error).toMatch(
      says,
    );
  },
);

test('outside a browser, a closed port is a server that is down', async () => {
  const { sample, close } = await serve({ reply: () => '' }, { preset: 'llamacpp' });
  await close();
  expect((await sample()).error).toMatch(/server is down.*llama-server/);
});
