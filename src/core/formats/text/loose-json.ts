const TOKEN =
  /"[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"|'[^'\\\r\n]*(?:\\.[^'\\\r\n]*)*'|(["'][^\r\n]*)|,(?=\s*[\]}])|np\.(True|False)_|(np\.\w+|Decimal|Timestamp|datetime\.datetime)\(([^()]*(?:\(\))?)\)|(?<![\w.])[A-Za-z_]\w*(\s*:)?/g;

const WORDS = new Map<string, string>([
  ['True', 'true'],
  ['False', 'false'],
  ...['None', 'NaN', 'nan', 'undefined'].map((word) => [word, 'null'] as const),
  // 1e999 parses as infinity, which the cell reader then refuses with the name of its column.
  ...['Infinity', 'inf'].map((word) => [word, '1e999'] as const),
]);

function respellString(token: string): string {
  const body = token.slice(1, -1).replace(/\\x([\da-f]{2})|\\.|"/gi, (part, hex?: string) => {
    if (hex) return `\\u00${hex}`;
    return part === '"' ? '\\"' : part === "\\'" ? "'" : part;
  });
  return `"${body}"`;
}

const DATETIME = /^(\d{4}(?:, \d+){4,6})(, tzinfo=(?:datetime\.timezone\.utc|<UTC>|tzutc\(\)))?$/;

/** Returns the JSON for a value that Python printed as `type(inner)`. */
function unwrap(type: string, inner: string): string | undefined {
  // A Timestamp's text holds its offset, so its `tz` adds nothing.
  const text = /^'([^'"\\]*)'(?:, tz='[^']*')?$/.exec(inner)?.[1];
  if (text !== undefined) return `"${text}"`;
  if (type.startsWith('np.')) return WORDS.get(inner) ?? inner;
  const [, numbers, zone] = DATETIME.exec(inner) ?? [];
  if (!numbers) return undefined;
  const parts = numbers.split(', ').map((part, at) => part.padStart(at === 6 ? 6 : 2, '0'));
  const [year, month, day, hour, minute, second = '00', micro = '0'] = parts;
  return `"${year}-${month}-${day}T${hour}:${minute}:${second}.${micro}${zone ? 'Z' : ''}"`;
}

/** Gives Python's and JavaScript's values JSON's spelling. Lines and faults stay as they are. */
export function respell(text: string): string {
  return text.replace(
    TOKEN,
    (token, unclosed?: string, flag?: string, type?: string, inner?: string, colon?: string) => {
      if (token === ',') return ' ';
      if (unclosed) return `"${unclosed.slice(1).replaceAll('"', "'")}`;
      if (token[0] === '"' || token[0] === "'") return respellString(token);
      if (flag) return flag.toLowerCase();
      if (type) return unwrap(type, inner!) ?? token;
      return colon ? `"${token.slice(0, -colon.length)}":` : (WORDS.get(token) ?? token);
    },
  );
}

/**
 * Parses JSON, also as Python or JavaScript print it, and returns undefined for anything else. Only
 * spellings are changed: a repairing library would also close what was cut short and guess at
 * missing commas.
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
