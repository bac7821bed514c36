import { ReadAgain, type Pass } from '../pass';
import { quote } from '../refusal';
import type { ImportChoices } from '../types';

type DecimalMark = NonNullable<ImportChoices['decimalMark']>;

/** With `written`, whichever mark a number such as 1,234 has is the decimal one. */
export type UsualMark = DecimalMark | 'written';

const MISSING = /^(|null|none|nan|na|n\/a|#n\/a|<na>|nat|undefined|–)$/i;
const EITHER_WAY = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
const PLAIN = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const SPELLINGS: Record<DecimalMark, RegExp> = {
  point: /^[+-]?[1-9]\d{0,2}((,\d{2})*,\d{3}|(,\d{3})+)(\.\d*)?$/,
  comma: /^[+-]?(\d*,\d+([eE][+-]?\d+)?|[1-9]\d{0,2}(\.\d{3})+(,\d*)?)$/,
};
const SPACED = /^[+-]?\d{1,3}([\s'’]\d{3})+([.,]\d*)?$/;

export function isMissing(cell: unknown): boolean {
  if (typeof cell === 'string') return MISSING.test(cell.trim());
  return cell === null || cell === undefined;
}

export function isPercentage(cell: unknown): boolean {
  return typeof cell === 'string' && cell.trimEnd().endsWith('%');
}

function withMark(text: string, mark: DecimalMark): number {
  return Number(
    mark === 'point' ? text.replaceAll(',', '') : text.replaceAll('.', '').replace(',', '.'),
  );
}

/** Reads one column's numbers, learning from them whether 1,234 is a thousand or about one. */
export class NumberReader {
  /** Whether this column's decimal mark may settle doubtful numbers in other columns. */
  speaksForFile = true;
  private shown?: DecimalMark;
  private doubtful?: string;
  private readonly chosen?: DecimalMark;

  constructor(
    private readonly pass: Pass,
    private readonly column: string,
    /** The mark that the kind of file suggests. */
    private readonly suggested: UsualMark = 'point',
  ) {
    this.chosen = pass.choices.decimalMark ?? pass.lateFacts.decimalMarks.get(column);
  }

  private get usual(): DecimalMark {
    if (this.suggested !== 'written') return this.suggested;
    return this.doubtful?.includes(',') ? 'comma' : 'point';
  }

  /** Returns NaN for a missing cell and undefined for one that is no number. It ignores a `%`. */
  read(cell: unknown): number | undefined {
    if (typeof cell === 'number') return Number.isFinite(cell) ? cell : undefined;
    const value = typeof cell === 'string' ? this.parse(cell) : undefined;
    if (value !== undefined) return Number.isFinite(value) ? value : undefined;
    return isMissing(cell) ? NaN : undefined;
  }

  private parse(text: string): number | undefined {
    if (EITHER_WAY.test(text)) {
      this.doubtful ??= text;
      return withMark(text, this.chosen ?? this.usual);
    }
    if (PLAIN.test(text)) {
      if (!this.shown && text.includes('.')) this.shown = 'point';
      return Number(text);
    }
    const bare = text.trim().replace(/^'/, '').replace(/%$/, '').replace('−', '-').trim();
    if (SPACED.test(bare)) return this.parse(bare.replace(/[\s'’]/g, ''));
    if (bare !== text && /^[+\-.,\d]/.test(bare) && !bare.endsWith('%')) return this.parse(bare);
    const mark = (['point', 'comma'] as const).find((each) => SPELLINGS[each].test(text));
    this.shown ??= mark;
    return mark && withMark(text, mark);
  }

  /** Reads the input again if its other numbers show that the doubtful ones were misread. */
  static settle(readers: NumberReader[]): void {
    const shownInFile = readers.find((reader) => reader.shown && reader.speaksForFile)?.shown;
    let misread = false;
    for (const { pass, column, usual, chosen, shown, doubtful } of readers) {
      if (!doubtful || pass.choices.decimalMark) continue;
      const known = chosen ?? shown ?? shownInFile;
      const mark = known ?? usual;
      pass.lateFacts.decimalMarks.set(column, known);
      misread ||= mark !== (chosen ?? usual);
      if (mark === 'point' && doubtful.includes('.')) continue;
      const told = `In ${column}, ${quote(doubtful)} was read as ${withMark(doubtful, mark)}`;
      pass.guess('decimalMark', told);
      if (!known) pass.warn(`${told}, taking the decimal mark to be a ${mark}.`, 'decimalMark');
    }
    if (misread) throw new ReadAgain();
  }
}
