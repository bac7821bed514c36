import type { Workspace } from '../workspace';

export class AnswerCalls {
  constructor(readonly workspace: Workspace) {}
}
