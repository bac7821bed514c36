import { useEffect } from 'react';

const CONTROLS = 'button, a, summary, [role="menuitem"], [role="gridcell"]';
const EVENTS = ['mousedown', 'click', 'dblclick'] as const;

/**
 * The first click on a control may remove a row or close a menu, and leave something else under the
 * pointer. This keeps the rest of a double click from reaching that. Within `data-single-clicks`
 * it does not reach the same control either, whose action would then be its own undo, or
 * remove the row that has taken the place of the first.
 */
export function useDoubleClickGuard(): void {
  useEffect(() => {
    let first: Element | null = null;
    const guard = (event: MouseEvent): void => {
      const { target, detail, type } = event;
      if (!(target instanceof Element)) return;
      if (type === 'mousedown' && detail === 1) first = target.closest(CONTROLS);
      if (detail < 2 || !first) return;
      if (first.contains(target) && !first.closest('[data-single-clicks]')) return;
      event.preventDefault();
      event.stopPropagation();
    };
    for (const type of EVENTS) window.addEventListener(type, guard, true);
    return () => EVENTS.forEach((type) => window.removeEventListener(type, guard, true));
  }, []);
}
