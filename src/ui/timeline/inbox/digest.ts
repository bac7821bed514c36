import { plainMarkdown } from '../../../core/harmless';
import { formatList, plural } from '../../../core/text';
import type { Item } from '../../../core/triage/items';
import type { InboxView } from '../../../workspace/timeline';
import { blindnessOf, causesOf, changeOf, flapsOf, groupBlind, outcomeOf } from './bundle-words';
import { notesOf, onsetOf, promptLineOf, reasonsOf } from './item-words';
import { nounAmong, rulesOf, subjectOf } from './names';
import { emptinessOf, leftOutOf, stopWordsOf } from './words';

function linesOf(item: Item): string[] {
  const { priority, members, worst, count, change } = item;
  const name = `**${plainMarkdown(rulesOf(members))}** on ${plainMarkdown(subjectOf(members))}, from ${onsetOf(worst)}`;
  const facts = [
    promptLineOf(item) ?? [],
    reasonsOf(item).map(({ text }) => text),
    count > 1 ? `The worst of ${plural(count, 'firing')}` : [],
    notesOf(item),
  ].flat();
  const [lead, ...rest] = [
    ...(change ? [plainMarkdown(change.sentence)] : []),
    name,
    ...facts.map(plainMarkdown),
  ];
  return [`- ${priority ? `P${priority} ` : ''}${lead}`, ...rest.map((text) => `  - ${text}`)];
}

export function digestOf(view: InboxView, title: string, isLive: boolean): string {
  const { items, bundle, heldBack, total } = view;
  const lines = view.stopped
    .map(stopWordsOf)
    .flatMap(({ title, names, since, reason }) => [
      `- **${title}:** ${plainMarkdown(names)}, since ${since}`,
      `  - ${plainMarkdown(reason)}`,
    ]);
  lines.push(...items.flatMap(linesOf));
  if (bundle) {
    lines.push(`- ${isLive ? 'P3 ' : ''}Rules to mend`);
    for (const one of bundle.flapping) {
      const fix = one.fix
        ? `. Fix: ${changeOf(one.fix, nounAmong(one.on))}. ${outcomeOf(one.fix, nounAmong(one.on))}`
        : '';
      lines.push(`  - **${plainMarkdown(one.rule)}** ${plainMarkdown(flapsOf(one) + fix)}`);
    }
    for (const group of groupBlind(bundle.blind)) {
      lines.push(
        `  - **${plainMarkdown(formatList(group.map(({ rule }) => rule)))}** ${plainMarkdown(`${blindnessOf(group)}. ${causesOf(group)}`.trimEnd())}`,
      );
    }
  }
  const leftOut = leftOutOf(view.leftOut);
  const paragraphs = [
    `## ${plainMarkdown(title)}`,
    total > 0 ? lines.join('\n') : `${emptinessOf(view, isLive)}.`,
    heldBack > 0 && `${plural(heldBack, 'more item')} held back.`,
    leftOut && `Left out: ${leftOut}.`,
  ];
  return `${paragraphs.filter(Boolean).join('\n\n')}\n`;
}
