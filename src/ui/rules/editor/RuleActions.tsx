import { Copy, Download, Ellipsis, History, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Rule } from '../../../core/rules/rule';
import { writeRulesFile } from '../../../core/rules/rules-file';
import type { RuleRecord } from '../../../io/storage/records/rules';
import { Button, IconButton } from '../../kit/Button';
import { download } from '../../kit/download';
import { Menu, type MenuItem } from '../../kit/Menu';
import { ActionDialog } from '../../shell/ActionDialog';
import { setParams, useAddress } from '../../shell/address';
import { dropDraft, openCopy } from '../drafts';
import { PrometheusDialog } from '../export/PrometheusDialog';
import { VersionsDialog } from './VersionsDialog';

interface Props {
  id: string;
  /** The rule as it stands in the editor, with any unsaved changes. */
  rule: Rule;
  hasDraft: boolean;
  hasError: boolean;
  saved: RuleRecord | undefined;
  rules: RuleRecord[];
}

/** Shows the buttons for what can be done with a rule besides editing it. */
export function RuleActions({ id, rule, hasDraft, hasError, saved, rules }: Props): ReactNode {
  const { params } = useAddress();
  const [dialog, setDialog] = useState<'versions' | 'delete'>();
  const [forPrometheus, setForPrometheus] = useState<Rule[]>();
  const close = (): void => setDialog(undefined);

  const exports = [
    { label: hasDraft ? 'This draft' : 'This rule', name: rule.name, of: hasError ? [] : [rule] },
    { label: 'All saved rules', name: 'waver-rules', of: rules.map((record) => record.rule) },
  ]
    .filter(({ of }) => of.length > 0)
    .flatMap(({ label, name, of }): MenuItem[] => [
      {
        label: `${label} as a rules file`,
        onSelect: () =>
          download(new Blob([writeRulesFile(of)], { type: 'application/json' }), name, 'json'),
      },
      { label: `${label} for Prometheus…`, onSelect: () => setForPrometheus(of) },
    ]);
  const more: MenuItem[] = [
    { label: 'Make a copy', icon: Copy, onSelect: () => saved && openCopy(saved, rules) },
    { label: 'Delete…', icon: Trash2, onSelect: () => setDialog('delete') },
  ];

  return (
    <>
      {saved && (
        <Button variant="quiet" icon={History} onClick={() => setDialog('versions')}>
          Version {saved.version}
        </Button>
      )}
      <Menu items={exports}>
        <Button icon={Download} disabled={exports.length === 0}>
          Export
        </Button>
      </Menu>
      {saved && (
        <Menu items={more}>
          <IconButton variant="plain" icon={Ellipsis} label="More for this rule" />
        </Menu>
      )}
      {dialog === 'versions' && <VersionsDialog id={id} hasDraft={hasDraft} onClose={close} />}
      {dialog === 'delete' && saved && (
        <ActionDialog
          title={`Delete “${saved.rule.name}”?`}
          action="Delete"
          danger
          work={async (api) => {
            await api.rules.remove(id);
            setParams({ rule: undefined }, 'replace');
            dropDraft(id);
          }}
          onClose={close}
        >
          <p>
            This removes the rule and all its versions, and cannot be undone. To keep it but silence
            it, clear Enabled under More options.
          </p>
        </ActionDialog>
      )}
      {forPrometheus && (
        <PrometheusDialog
          rules={forPrometheus}
          seriesId={params.series}
          onClose={() => setForPrometheus(undefined)}
        />
      )}
    </>
  );
}
