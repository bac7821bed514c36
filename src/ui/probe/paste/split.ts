/** Cuts one pasted text into answers. */

const PATTERNS = {
  rule: /^[ \t]*(?:-{3,}|={3,})[ \t]*$/m,
  blank: /\n\s*\n/,
  line: /\n/,
};

export type Separator = keyof typeof PATTERNS | 'json';

/** Reads answers from a JSON list, or from the `responses` of a copied run. */
function jsonAnswers(text: string): string[] | undefined {
  try {
    const parsed = JSON.parse(text) as { responses?: unknown } | null;
    const list = Array.isArray(parsed) ? parsed : parsed?.responses;
    if (!Array.isArray(list)) return undefined;
    return list.map((item: unknown) => (typeof item === 'string' ? item : JSON.stringify(item)));
  } catch {
    return undefined;
  }
}

export function guessSeparator(text: string): Separator {
  if (jsonAnswers(text)) return 'json';
  return (['rule', 'blank'] as const).find((name) => PATTERNS[name].test(text.trim())) ?? 'line';
}

export function splitAnswers(text: string, separator: Separator): string[] {
  const parts =
    separator === 'json'
      ? (jsonAnswers(text) ?? [])
      : text.split(PATTERNS[separator]).map((part) => part.trim());
  return parts.filter((part) => part.trim() !== '');
}
