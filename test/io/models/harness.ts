import { onTestFinished } from 'vitest';
import { originOf, type Endpoint, type Secrets } from '../../../src/core/probes/endpoint';
import { takeSample } from '../../../src/io/models/sampling/sample-model';
import {
  startModelServer,
  type ModelServerOptions,
  type ScriptedReply,
} from '../../support/model-server';

export const REQUEST = { prompt: 'Capital of France?', temperature: 0.7, maxTokens: 64 };
export const KEY = 'sk-proj-Zq81mVx04LkPw7Rt55Yb9XyZ';

let served = 0;

/** A server for this test, and a connection to it whose pauses are recorded instead of taken. */
export async function serve(
  options: ModelServerOptions,
  endpoint: Partial<Endpoint> = {},
  secrets: Partial<Secrets> = {},
) {
  const server = await startModelServer(options);
  onTestFinished(server.close);
  const connection = {
    // Ports are reused, and refusals are remembered by address and model.
    endpoint: {
      id: 'e',
      name: 'Test',
      preset: 'custom',
      baseUrl: server.baseUrl,
      model: `model-${served++}`,
      extraBody: {},
      ...endpoint,
    } as Endpoint,
    secrets: { origin: originOf(server.baseUrl), key: KEY, headers: {}, ...secrets },
  };
  const waits: number[] = [];
  const timing = { wait: async (ms: number) => void waits.push(ms) };
  const sample = (request = {}) => sampleModel(connection, { ...REQUEST, ...request }, { timing });
  return { ...server, connection, waits, timing, sample };
}

export async function sampleOf(reply: ScriptedReply) {
  return (await serve({ reply: () => reply })).sample();
}

export async function sampleModel(connection, request, options = {}) {
  return (await takeSample(connection, request, options)).sample;
}
