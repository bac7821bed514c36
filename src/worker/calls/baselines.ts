import type { Workspace } from '../workspace';

export class BaselineCalls {
  constructor(readonly workspace: Workspace) {}
}
