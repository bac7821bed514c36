/** One self-contained page. It has no script, and its policy forbids every request. */
import type {
  Comparison,
  Estimate,
  PromptComparison,
  PromptSide,
  SettingDifference,
} from '../comparison/types';
import { formatCount, plural, shorten } from '../text';
import { formatUtc } from '../time';
import { STYLE } from './html-style';
import { escapeMarkup } from './markup';
import { sectionsOf, type Report, type RunSummary, type Section } from './report';
import { editsOf } from './setting-difference';
import {
  badgeOf,
  commonestAnswers,
  figureRows,
  gradeOf,
  GROUP_HEADINGS,
  groupPrompts,
  groupToOpen,
  INTERVAL_NOTE,
  LEANING_NOTE,
  METHOD_NOTE,
  headingOf,
  PROMPT_GROUPS,
  tallyOf,
  headlineOf,
  weakestFirst,
  type Figure,
  type FigureRow,
  type OutcomeTone,
} from './words';

const LONGEST_TEXT = 600;
/** A list has room for the largest suite. Only an import can have more prompts. */
const MOST_ROWS = 1000;

/** Markup that is already safe. Whatever else goes into `html` is escaped. */
interface Html {
  markup: string;
}
type Content = Html | string | false | undefined | readonly Content[];

function markupOf(content: Content): string {
  if (!content) return '';
  if (typeof content === 'string') return escapeMarkup(content);
  return 'markup' in content ? content.markup : content.map(markupOf).join('');
}

function html(strings: TemplateStringsArray, ...contents: Content[]): Html {
  const pieces = strings.map((piece) => piece.replace(/\n\s*/g, '\n'));
  return { markup: pieces.map((piece, index) => piece + markupOf(contents[index])).join('') };
}

const width = (share: number): string => `${(share * 100).toFixed(1)}%`;

function badge({ label, tone }: { label: string; tone: OutcomeTone }): Html {
  return html`<span class="badge ${tone}">${label}</span>`;
}

function badgeOfModel({ outcome, comparison }: Section): { label: string; tone: OutcomeTone } {
  return headlineOf(outcome, comparison);
}

function range({ value, low, high }: Estimate): Html {
  const band = `left:${width(low)};width:${width(high - low)}`;
  const dot = `left:${width(value)}`;
  return html`<div class="range"><i style="${band}"></i><b style="${dot}"></b></div>`;
}

function figureCell(figure: Figure | undefined): Html {
  if (!figure) return html`<td></td>`;
  const { value, detail, estimate } = figure;
  return html`<td>
    ${value}${detail && html`<small>${detail}</small>`}${estimate && range(estimate)}
  </td>`;
}

function figureTable(heads: readonly Content[], rows: readonly FigureRow[]): Html {
  const lines = rows.map(({ name, sides, change }) => {
    const cells = [...sides, change].slice(0, heads.length).map(figureCell);
    return html`<tr>
      <th scope="row">${name}</th>
      ${cells}
    </tr>`;
  });
  return html`<div class="card">
    <table>
      <thead>
        <tr>
          <th scope="col">Figure<small>${INTERVAL_NOTE}</small></th>
          ${heads.map((head) => html`<th scope="col">${head}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${lines}
      </tbody>
    </table>
  </div>`;
}

function setting(difference: SettingDifference): Html {
  const edits = editsOf(difference)?.map(({ kind, text }) => {
    if (kind === 'kept') return text;
    return kind === 'added' ? html`<ins>${text}</ins>` : html`<del>${text}</del>`;
  });
  return html`<dl>
    <dt>${difference.name}</dt>
    <dd>${edits ?? `${difference.before} → ${difference.after}`}</dd>
  </dl>`;
}

function answers(heading: string, side: PromptSide): Html {
  const { shown, rest } = commonestAnswers(side);
  const lines = shown.map((answer) => {
    const grade = gradeOf(answer);
    const style = `--share:${width(answer.count / side.samples)}`;
    return html`<p class="answer" style="${style}">
      <b>${formatCount(answer.count)}×</b><span>${shorten(answer.label, LONGEST_TEXT)}</span>
      ${grade && html`<em class="${answer.right ? 'ok' : 'critical'}">${grade}</em>`}
    </p>`;
  });
  return html`<div>
    <small>${heading}</small>${lines}${rest && html`<p class="muted">${rest}</p>`}
  </div>`;
}

function promptItem(
  prompt: PromptComparison | RunSummary['prompts'][number],
  isPair: boolean,
): Html {
  const compared = isPair && 'decision' in prompt ? prompt : undefined;
  const sides = compared
    ? [answers('Before', compared.before), answers('After', compared.after)]
    : answers('Answers', prompt.after);
  return html`<li class="prompt">
    <p class="line">
      <strong>${shorten(prompt.prompt, LONGEST_TEXT)}</strong>
      ${compared && badge(badgeOf(compared))}
    </p>
    ${[compared?.movement, compared?.doubt].map((why) => why && html`<p class="note">${why}</p>`)}
    ${prompt.expected && html`<p class="muted">Expected: ${shorten(prompt.expected, LONGEST_TEXT)}</p>`}
    <div class="sides">${sides}</div>
  </li>`;
}

function promptList(prompts: RunSummary['prompts'], isPair: boolean): Html {
  const more = prompts.length - MOST_ROWS;
  return html`<ul class="card">
      ${prompts.slice(0, MOST_ROWS).map((prompt) => promptItem(prompt, isPair))}
    </ul>
    ${more > 0 && html`<p class="muted">Left out: ${plural(more, 'more prompt')}.</p>`}`;
}

function comparisonBody(comparison: Comparison): Content {
  const { before, after, settings, prompts } = comparison;
  const groups = groupPrompts(prompts);
  const unfolded = groupToOpen(comparison.decision, (group) => groups[group].length);
  const heads = [
    html`Before<small>${before.name}</small>`,
    html`After<small>${after.name}</small>`,
    'Change',
  ];
  const lists = PROMPT_GROUPS.filter((group) => groups[group].length > 0).map((group) => {
    const heading = `${GROUP_HEADINGS[group]} (${formatCount(groups[group].length)})`;
    const list = promptList(groups[group], true);
    if (group === 'moved') return [html`<h3>${heading}</h3>`, list];
    const isLeaning = group === 'leaning';
    return html`<details ${group === unfolded && 'open'}>
      <summary>${heading}</summary>
      ${isLeaning && html`<p class="muted">${LEANING_NOTE}</p>`}${list}
    </details>`;
  });
  return [
    prompts.length > 0
      ? figureTable(heads, figureRows(comparison))
      : html`<p class="muted">Before: ${before.name}<br />After: ${after.name}</p>`,
    settings.length > 0 &&
      html`<h3>Settings that differ</h3>
        <div class="card">${settings.map(setting)}</div>`,
    lists,
  ];
}

function runBody(run: RunSummary): Content {
  return [
    figureTable(['This run'], figureRows({ after: run.after })),
    html`<h3>Answers, weakest first (${formatCount(run.prompts.length)})</h3>`,
    promptList(weakestFirst(run), false),
  ];
}

function section(model: Section, index: number, all: readonly Section[]): Html {
  const { name, finding, comparison, run } = model;
  const { label, tone } = badgeOfModel(model);
  const isNamed = all.length > 1 || !comparison;
  return html`<section id="model-${String(index + 1)}">
    <div class="verdict ${tone}">
      <h2>${isNamed && `${name}: `}<span>${label}</span></h2>
      <p class="finding">${finding}</p>
      ${(comparison ?? run)?.notes?.map((note) => html`<p class="note">${note}</p>`)}
    </div>
    ${comparison && comparisonBody(comparison)}${run && runBody(run)}
  </section>`;
}

function contents(sections: readonly Section[]): Html {
  const items = sections.map(
    (model, index) =>
      html`<li class="line">
        <a href="#model-${String(index + 1)}">${model.name}</a>${badge(badgeOfModel(model))}
      </li>`,
  );
  return html`<p class="finding">${tallyOf(sections)}</p>
    ${
      items.length > 0 &&
      html`<ul class="card">
        ${items}
      </ul>`
    }`;
}

export function reportAsHtml(report: Report): string {
  const sections = sectionsOf(report);
  const style: Html = { markup: `<style>${STYLE}</style>` };
  const page = html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta
          http-equiv="Content-Security-Policy"
          content="default-src 'none'; style-src 'unsafe-inline'"
        />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${headingOf(sections)}: ${report.title}</title>
        ${style}
      </head>
      <body>
        <main>
          <header>
            <p class="muted">Waver report · ${formatUtc(report.time)}</p>
            <h1>${report.title}</h1>
            ${sections.length !== 1 && contents(sections)}
          </header>
          ${sections.map(section)}
          ${report.comparisons.length > 0 && html`<footer>${METHOD_NOTE}</footer>`}
        </main>
      </body>
    </html>`;
  return `${page.markup}\n`;
}
