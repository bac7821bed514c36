import { test } from '@playwright/test';

const { WAVER_CHAT_MODEL, WAVER_MEANING_MODEL, WAVER_LIVE_URL, WAVER_LIVE_MODEL } = process.env;

// Each journey is skipped without its model, and a run that skipped them all must not pass.
test('a real model is named', () => {
  const isServerHalfNamed = !WAVER_LIVE_URL !== !WAVER_LIVE_MODEL;
  if ((WAVER_CHAT_MODEL || WAVER_MEANING_MODEL || WAVER_LIVE_URL) && !isServerHalfNamed) return;
  throw new Error(
    'Set WAVER_CHAT_MODEL to a GGUF file, or WAVER_MEANING_MODEL to that model’s folder. For a server, set both WAVER_LIVE_URL (such as http://127.0.0.1:9931/v1) and WAVER_LIVE_MODEL, and WAVER_LIVE_KEY if it needs a key. docs/development/live-test.md shows how to get each.',
  );
});
