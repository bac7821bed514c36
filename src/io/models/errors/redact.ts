import type { Secrets } from '../../../core/probes/endpoint';
import { shorten } from '../../../core/text';

const HIDDEN = '[hidden]';
const QUOTE_LIMIT = 400;
const TELLING_RUN = 8;
const TELLING_END = 4;
const WORD = /[^\s"'`,;:()[\]{}<>]+/g;
// A shorter secret, such as "ollama", or a header's address or title, may be part of an answer.
const TOKEN = /^(?!https?:)\S{20,}$/;
const MASK = /[*•]{2,}|(\.{3}|…)\w/;

function reveals(word: string, secret: string): boolean {
  const bare = word.replace(/[.!?]+$/, '');
  if (bare === secret) return true;
  if (bare.length >= TELLING_END && (secret.endsWith(bare) || word.includes(secret))) {
    return secret.length >= TELLING_END;
  }
  if (/\.{3}$|…$/.test(word) && secret.startsWith(word.replace(/[.…]+$/, ''))) return true;
  for (let start = 0; start + TELLING_RUN <= word.length; start++) {
    if (secret.includes(word.slice(start, start + TELLING_RUN))) return true;
  }
  return false;
}

function valuesOf(secrets: Secrets | undefined): string[] {
  return [secrets?.key ?? '', ...Object.values(secrets?.headers ?? {})]
    .map((value) => value.trim().replace(/^(Bearer|Basic)\s+/i, ''))
    .filter(Boolean);
}

/** Hides any key that an answer repeats whole, since answers are stored and exported. */
export function hideTokens(text: string, secrets: Secrets | undefined): string {
  return valuesOf(secrets)
    .filter((value) => TOKEN.test(value))
    .reduce((rest, value) => rest.replaceAll(value, HIDDEN), text);
}

/** Puts a server's words on one line, and hides any secret echoed whole, in part or masked. */
export function quoteServer(text: string, secrets: Secrets | undefined): string {
  const values = valuesOf(secrets).flatMap((value) => [
    value,
    encodeURIComponent(value.replace(/[^ -~]/g, '')),
  ]);
  if (values.length === 0) return shorten(text, QUOTE_LIMIT);
  const withoutWhole = values
    .filter((value) => value.length >= TELLING_END)
    .sort((a, b) => b.length - a.length)
    .reduce((rest, value) => rest.replaceAll(value, HIDDEN), text);
  const safe = shorten(withoutWhole, QUOTE_LIMIT * 2).replace(WORD, (word) =>
    MASK.test(word) || values.some((value) => reveals(word, value)) ? HIDDEN : word,
  );
  return shorten(safe, QUOTE_LIMIT);
}
