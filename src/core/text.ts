/** Numbers and lists as they appear in messages, the same in the app and in the command. */

const WHOLE = new Intl.NumberFormat('en-US');
const LIST = new Intl.ListFormat('en-GB');

export function formatCount(count: number): string {
  return WHOLE.format(count);
}

export function plural(count: number, one: string, many: string = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function formatPercent(fraction: number, decimals: number = 1): string {
  return `${(fraction * 100).toFixed(decimals)}%`;
}

export function formatList(items: readonly string[]): string {
  return LIST.format(items);
}

/** One line of at most `limit` characters. */
export function shorten(text: string, limit: number): string {
  const characters = [
    ...text
      .trim()
      .slice(0, limit * 4)
      .replace(/\s+/g, ' '),
  ];
  return characters.length > limit
    ? `${characters.slice(0, limit - 1).join('')}…`
    : characters.join('');
}

/** Slices `text`, moving each end back by one where it would split a character in two. */
export function sliceWhole(text: string, from: number, to: number): string {
  const boundary = (index: number): number =>
    (text.codePointAt(index - 1) ?? 0) > 0xffff ? index - 1 : index;
  return text.slice(boundary(from), boundary(to));
}

/** `wanted`, numbered if that is taken. */
export function freeName(wanted: string, taken: Iterable<string>): string {
  const names = new Set(taken);
  let name = wanted;
  for (let number = 2; names.has(name); number++) name = `${wanted} (${number})`;
  return name;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A pattern's source that matches `text` as it stands. */
export function literally(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
}

/** Gives a pattern for each word of a search, which finds it in any case. */
export function wordPatterns(search: string): RegExp[] {
  return (search.match(/\S+/g) ?? []).map((word) => new RegExp(literally(word), 'iu'));
}

/** Lists the first `most` of the distinct names, and counts the rest if there are several. */
export function formatSome(names: readonly string[], most: number): string {
  const distinct = [...new Set(names)];
  if (distinct.length <= most + 1) return formatList(distinct);
  return formatList([...distinct.slice(0, most), `${formatCount(distinct.length - most)} more`]);
}

/** Names are compared in this form, since `é` has two spellings in Unicode. */
export function inOneForm(name: string): string {
  return name.normalize('NFC');
}
