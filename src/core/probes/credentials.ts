/** Telling keys and headers from what may be passed on to others. */
import { isJsonMap } from '../json';

// A model's name may start as a key does, but is made of short words.
const KNOWN_KEY =
  /\b(sk|gsk|xai|hf|tgp|pplx|nvapi|ghp)[-_]([\w-]{0,60}[-_])?[a-zA-Z\d]{20}|\bAIza[\w-]{30}/;
// A bare "key" or "token" at the end would take `prompt_cache_key` and `eos_token` too.
const SECRET_FIELD =
  /(api|access|private|subscription|virtual|license)[_-]?keys?$|(auth|access|api|bearer|refresh|session|security)[_-]?token$|secret|password|credential|authorization$|headers?$|^(key|token|auth|bearer|cookies?)$/i;
const SECRET_TEXT = /^Bearer \S+$|\bBearer [\w.~+/-]{16}|:\/\/[^\s/:@]+:[^\s/@]+@/i;

/** Tells whether text holds a key in a form that a provider is known to give out. */
export function holdsKey(text: string): boolean {
  return KNOWN_KEY.test(text);
}

function isSecretText(value: unknown): boolean {
  return typeof value === 'string' && (holdsKey(value) || SECRET_TEXT.test(value));
}

function shareable(value: unknown, parent = ''): unknown {
  if (Array.isArray(value))
    return value.filter((each) => !isSecretText(each)).map((each) => shareable(each));
  if (!isJsonMap(value)) return value;
  const kept = Object.entries(value).filter(([name, inner]) => {
    // A flag holds no secret, and neither does a schema's description of a field called "password".
    const isHarmless = typeof inner === 'boolean' || (parent === 'properties' && isJsonMap(inner));
    return isHarmless || !(SECRET_FIELD.test(name) || isSecretText(inner));
  });
  return Object.fromEntries(kept.map(([name, inner]) => [name, shareable(inner, name)]));
}

/** Returns extra body fields without the keys and headers that they hold at any depth. */
export function withoutCredentials(extraBody: Record<string, unknown>): Record<string, unknown> {
  return shareable(extraBody) as Record<string, unknown>;
}
