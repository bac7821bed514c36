export interface PageRequest {
  offset: number;
  size: number;
}

export interface Page<Row> {
  rows: Row[];
  /** The offset that was asked for, or the last page's if that lies beyond the end. */
  offset: number;
  total: number;
}

export function pageStart(total: number, { offset, size }: PageRequest): number {
  return Math.max(0, Math.min(offset, Math.floor((total - 1) / size) * size));
}

export function pageOf<Row>(all: readonly Row[], page: PageRequest): Page<Row> {
  const offset = pageStart(all.length, page);
  return { rows: all.slice(offset, offset + page.size), offset, total: all.length };
}
