const TOKEN =
  /"[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*'|["']|,(?=\s*[\]}])|np\.\w+\(([^()]*)\)|(?<![\w.])[A-Za-z_]\w*(\s*:)?/g;

const WORDS = new Map<string, string>([
  ['True', 'true'],
  ['False', 'false'],
  ...['None', 'NaN', 'nan', 'undefined'].map((word) => [word, 'null'] as const),
  // Read as infinite, so that it is refused with its column.
  ...['Infinity', 'inf'].map((word) => [word, '1e999'] as const),
]);

function respellString(token: string): string {
  if (token.length === 1) throw new SyntaxError('A quote is not closed');
  const body = token.slice(1, -1).replace(/\\x([\da-f]{2})|\\.|"/gi, (part, hex?: string) => {
    if (hex) return `\\u00${hex}`;
    return part === '"' ? '\\"' : part === "\\'" ? "'" : part;
  });
  return `"${body}"`;
}

function respell(text: string): string {
  return text.replace(TOKEN, (token, wrapped?: string, colon?: string) => {
    if (token === ',') return '';
    if (token[0] === '"' || token[0] === "'") return respellString(token);
    if (wrapped !== undefined) return WORDS.get(wrapped) ?? wrapped;
    return colon ? `"${token.slice(0, -colon.length)}":` : (WORDS.get(token) ?? token);
  });
}

/**
 * JSON, also as Python or JavaScript print it; undefined if it is neither. Only spellings are
 * changed: a repairing library would also close what was cut short and guess at missing commas.
 */
export function parseLoosely(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    try {
      return JSON.parse(respell(text));
    } catch {
      return undefined;
    }
  }
}
