/** The page of a list that is on screen is kept in the address. */
import type { ReactNode } from 'react';
import type { Page } from '../../core/paging';
import { Pager } from '../kit/Pager';
import { setParams, useAddress } from '../shell/address';

export function useOffset(): number {
  return Math.floor(Number(useAddress().params.from)) || 0;
}

export function AddressPager({
  page: { offset, total },
  size,
}: {
  page: Page<unknown>;
  size: number;
}): ReactNode {
  return (
    <Pager
      {...{ offset, total, size }}
      onChange={(next) => setParams({ from: next || undefined })}
    />
  );
}
