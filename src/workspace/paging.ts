export interface PageRequest {
  offset: number;
  size: number;
}

export interface Page<Row> {
  rows: Row[];
  /** That of the last page, if the one asked for lies beyond it. */
  offset: number;
  total: number;
}

export function pageOf<Row>(all: readonly Row[], { offset, size }: PageRequest): Page<Row> {
  const start = Math.max(0, Math.min(offset, Math.floor((all.length - 1) / size) * size));
  return { rows: all.slice(start, start + size), offset: start, total: all.length };
}
