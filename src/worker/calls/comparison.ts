import type { Workspace } from '../workspace';

export class ComparisonCalls {
  constructor(readonly workspace: Workspace) {}
}
