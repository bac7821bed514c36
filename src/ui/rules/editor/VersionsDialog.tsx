import type { ReactNode } from 'react';
import type { Rule } from '../../../core/rules/rule';
import { formatList } from '../../../core/text';
import { Badge } from '../../kit/Badge';
import { Button } from '../../kit/Button';
import { Dialog } from '../../kit/Dialog';
import { formatTime } from '../../kit/time';
import { Notice } from '../../kit/Notice';
import { useQuery } from '../../data/use-query';
import { useTask } from '../../data/use-task';
import { dropDraft } from '../drafts';
import { changedFields, FIELD_LABELS } from '../field-wording';
import { RuleSummary } from '../RuleSummary';

function changesBetween(before: Rule, after: Rule): string {
  return formatList(changedFields(before, after).map((field) => FIELD_LABELS[field]));
}

interface Props {
  id: string;
  hasDraft: boolean;
  onClose: () => void;
}

export function VersionsDialog({ id, hasDraft, onClose }: Props): ReactNode {
  const { data: versions = [], error } = useQuery(id, (api) => api.rules.versions(id));
  const task = useTask();
  const restore = async (version: number): Promise<void> => {
    if (!(await task.run((api) => api.rules.restore(id, version)))) return;
    dropDraft(id);
    onClose();
  };
  return (
    <Dialog
      wide
      title="Versions"
      onClose={onClose}
      footer={<Button onClick={onClose}>Done</Button>}
    >
      <p className="muted">
        Restoring saves an old version again as the newest, so no version is lost.
      </p>
      {hasDraft && versions.length > 1 && (
        <Notice tone="warn">Restoring discards your unsaved changes to this rule.</Notice>
      )}
      {(error ?? task.error) && <Notice tone="critical">{error ?? task.error}</Notice>}
      <ol className="plain-list rule-rows" aria-label="Versions" tabIndex={0}>
        {versions.map(({ rule, version, savedAt }, index) => {
          const before = versions[index + 1];
          return (
            <li key={version}>
              <div className="rule-summary">
                <span className="muted small">
                  Version {version} · {savedAt ? formatTime(savedAt) : 'Starter rule'}
                  {before && ` · Changed: ${changesBetween(before.rule, rule)}`}
                </span>
                <RuleSummary rule={rule} />
              </div>
              {index === 0 ? (
                <Badge tone="accent">Current</Badge>
              ) : (
                <Button
                  compact
                  aria-label={`Restore version ${version}`}
                  disabled={task.running}
                  onClick={() => void restore(version)}
                >
                  Restore
                </Button>
              )}
            </li>
          );
        })}
      </ol>
    </Dialog>
  );
}
