import { harmless } from '../../../core/harmless';
import { formatList, plural } from '../../../core/text';
import type { InboxView } from '../../../workspace/timeline';
import { blindnessOf, changeOf, flapsOf, groupBlind, outcomeOf } from './bundle-words';
import { notesOf, onsetOf, reasonsOf } from './item-words';
import { emptinessOf, leftOutOf } from './words';

/** Makes one line of Markdown that cannot format, link, mention anybody or drive a terminal. */
function plain(text: string): string {
  return harmless(text.replace(/\s+/g, ' ').trim())
    .replace(/[\\`*_[\]<>|~&#!$]|:(?=\/\/)|(?<=www)\./gi, '\\$&')
    .replaceAll('@', '@\u200b');
}

export function digestOf(view: InboxView, title: string, isLive: boolean): string {
  const { items, bundle, heldBack, total } = view;
  const lines = items.flatMap((item) => [
    `- ${item.priority ? `P${item.priority} ` : ''}**${plain(item.rule)}** on ${plain(item.series)}, from ${onsetOf(item.worst)}`,
    ...[
      ...reasonsOf(item).map(({ text }) => text),
      ...(item.count > 1 ? [`The worst of ${plural(item.count, 'firing')}`] : []),
      ...notesOf(item),
    ].map((text) => `  - ${text}`),
  ]);
  if (bundle) {
    lines.push(`- ${isLive ? 'P3 ' : ''}Rules to mend`);
    for (const one of bundle.flapping) {
      const fix = one.fix ? `. Fix: ${changeOf(one.fix)}. ${outcomeOf(one.fix)}` : '';
      lines.push(`  - **${plain(one.rule)}** ${plain(flapsOf(one) + fix)}`);
    }
    for (const group of groupBlind(bundle.blind)) {
      lines.push(
        `  - **${plain(formatList(group.map(({ rule }) => rule)))}** ${plain(blindnessOf(group))}`,
      );
    }
  }
  const leftOut = leftOutOf(view.leftOut);
  const paragraphs = [
    `## ${plain(title)}`,
    total > 0 ? lines.join('\n') : `${emptinessOf(view, isLive)}.`,
    heldBack > 0 && `${plural(heldBack, 'more item')} held back.`,
    leftOut && `Left out: ${leftOut}.`,
  ];
  return `${paragraphs.filter(Boolean).join('\n\n')}\n`;
}
