import type { ReactNode } from 'react';
import { MISPLACED_SUITE } from '../../../core/formats/refusal';
import { closeImport, type ImportRequest } from '../../episodes/import/store';
import { Button } from '../../kit/Button';
import { go, href } from '../../shell/address';
import { importSuiteFiles } from './import-store';

interface Props {
  /** Why the import of episodes refused the request. */
  problem: string;
  request: ImportRequest;
}

/** Offers to take a suite file from the import of episodes to the screen where it belongs. */
export function TakeToSuites({ problem, request: { text, inputs } }: Props): ReactNode {
  if (!problem.includes(MISPLACED_SUITE)) return null;
  const take = (): void => {
    closeImport('imported');
    go(href('suites'));
    void importSuiteFiles(inputs.length > 0 ? inputs : [{ blob: new Blob([text]) }]);
  };
  return (
    <Button compact variant="primary" onClick={take}>
      Import as a suite
    </Button>
  );
}
