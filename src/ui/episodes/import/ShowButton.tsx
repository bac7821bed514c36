import type { ComponentProps, MouseEvent, ReactNode } from 'react';
import { Button } from '../../kit/Button';

/** Scrolls the dialog to the first element that matches the selector `shows`. */
export function ShowButton({
  shows,
  ...props
}: ComponentProps<typeof Button> & { shows: string }): ReactNode {
  const show = ({ currentTarget }: MouseEvent): void =>
    currentTarget.closest('form')?.querySelector(shows)?.scrollIntoView({ block: 'start' });
  return <Button compact {...props} onClick={show} />;
}
