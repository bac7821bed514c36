/** What differs from one OpenAI-compatible server to the next. */

export interface Preset {
  name: string;
  /** Empty where the user has to supply it. */
  baseUrl: string;
  /** Where older builds of the server listen. */
  formerUrl?: string;
  exampleUrl?: string;
  kind: 'browser' | 'local' | 'hosted' | 'custom';
  key: 'required' | 'optional' | 'none';
  capField?: 'max_completion_tokens';
  seedField?: 'random_seed';
  /** Whether `tool_choice` must be a word, so that one which names a tool would go unheeded. */
  namesNoTool?: boolean;
  /** A field of the request that the server accepts and does not act on. */
  ignores?: 'tool_choice' | 'response_format';
  /** Sent with every request. Any other header risks failing the server's CORS check. */
  headers?: Record<string, string>;
  /** For a server whose model list takes the key under another header, and comes in pages. */
  listing?: { keyHeader: string; headers: Record<string, string>; query: Record<string, string> };
  startFix?: string;
  /** `{origin}` stands for the page's origin. */
  corsFix?: string;
  /** Something about this server that can distort a measurement. */
  note?: string;
  exampleBody?: string;
}

const hosted = (name: string, baseUrl: string, rest: Partial<Preset> = {}): Preset => ({
  name,
  baseUrl,
  kind: 'hosted',
  key: 'required',
  ...rest,
});

const TABLE = {
  browser: {
    name: 'This browser',
    baseUrl: 'browser://this-browser',
    kind: 'browser',
    key: 'none',
    namesNoTool: true,
    note: 'A small model in this browser: slow, and often wrong. Prompts stay on this device.',
  },
  ollama: {
    name: 'Ollama',
    baseUrl: 'http://localhost:11434/v1',
    kind: 'local',
    key: 'none',
    ignores: 'tool_choice',
    startFix: 'Open the Ollama app or run "ollama serve".',
    corsFix: 'Quit Ollama and start it again with "OLLAMA_ORIGINS={origin} ollama serve".',
    note: 'Ollama shortens a prompt that exceeds its context without saying so.',
  },
  llamacpp: {
    name: 'llama.cpp',
    baseUrl: 'http://localhost:9931/v1',
    formerUrl: 'http://localhost:8080/v1',
    kind: 'local',
    key: 'optional',
    namesNoTool: true,
    startFix:
      'Run "llama-server -m MODEL.gguf". It listens on port 9931, or on 8080 in older builds.',
    corsFix: 'Allow {origin} in llama-server, or in the proxy in front of it.',
    note: 'llama.cpp answers from the model it has loaded, whichever name you give.',
  },
  lmstudio: {
    name: 'LM Studio',
    baseUrl: 'http://localhost:1234/v1',
    kind: 'local',
    key: 'optional',
    startFix: 'Start the server in LM Studio, or run "lms server start --cors".',
    corsFix: 'Turn on Enable CORS in the server settings, or run "lms server start --cors".',
  },
  vllm: {
    name: 'vLLM',
    baseUrl: 'http://localhost:8000/v1',
    kind: 'local',
    key: 'optional',
    startFix: 'Run "vllm serve MODEL".',
    corsFix: `Start vLLM with --allowed-origins '["{origin}"]'.`,
  },
  openai: hosted('OpenAI', 'https://api.openai.com/v1', {
    capField: 'max_completion_tokens',
    note: 'Hidden reasoning counts toward the token cap, so a low cap can leave answers empty.',
  }),
  anthropic: hosted('Anthropic', 'https://api.anthropic.com/v1', {
    headers: { 'anthropic-dangerous-direct-browser-access': 'true' },
    listing: {
      keyHeader: 'x-api-key',
      headers: { 'anthropic-version': '2023-06-01' },
      query: { limit: '1000' },
    },
    ignores: 'response_format',
    corsFix:
      'Some Anthropic organisations bar browsers; if yours does, use a proxy that allows {origin}.',
    note: 'Anthropic ignores the seed, a response format and "strict" on tools, and treats a temperature above 1 as 1.',
  }),
  gemini: hosted('Gemini', 'https://generativelanguage.googleapis.com/v1beta/openai', {
    note: 'Hidden reasoning counts toward the token cap, so a low cap can leave answers empty.',
  }),
  xai: hosted('xAI (Grok)', 'https://api.x.ai/v1'),
  openrouter: hosted('OpenRouter', 'https://openrouter.ai/api/v1', {
    note: 'OpenRouter spreads calls over backends, which looks like instability. Pin one in the extra body fields.',
    exampleBody: '{"provider": {"order": ["BACKEND"], "allow_fallbacks": false}}',
  }),
  groq: hosted('Groq', 'https://api.groq.com/openai/v1'),
  mistral: hosted('Mistral', 'https://api.mistral.ai/v1', { seedField: 'random_seed' }),
  deepseek: hosted('DeepSeek', 'https://api.deepseek.com', {
    note: 'DeepSeek ignores the temperature while thinking is on, as it is by default.',
  }),
  together: hosted('Together', 'https://api.together.ai/v1'),
  azure: hosted('Azure', '', {
    exampleUrl: 'https://RESOURCE.openai.azure.com/openai/v1',
    capField: 'max_completion_tokens',
    note: 'Give the name of your deployment as the model.',
  }),
  custom: {
    name: 'Custom',
    baseUrl: '',
    exampleUrl: 'https://example.com/v1',
    kind: 'custom',
    key: 'optional',
  },
} satisfies Record<string, Preset>;

export type PresetId = keyof typeof TABLE;
export const PRESETS: Record<PresetId, Preset> = TABLE;
export const PRESET_IDS = Object.keys(TABLE) as PresetId[];
