import type { Workspace } from '../workspace';

export class SuiteCalls {
  constructor(readonly workspace: Workspace) {}
}
