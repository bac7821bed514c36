import type { TableLayout } from './layout';

/**
 * The first layout that fits a header reads its rows, and any other table holds episodes. A new
 * layout takes a file in this folder and a row here.
 */
export const LAYOUTS: TableLayout[] = [];

export function layoutFor(headings: readonly string[], text?: string): TableLayout | undefined {
  return LAYOUTS.find((layout) => layout.fits(headings, text));
}
