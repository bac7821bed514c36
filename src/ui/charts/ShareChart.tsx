import './charts.css';
import { useId, useState, type PointerEvent, type ReactNode } from 'react';
import type { AnswerShares } from '../../core/change';
import type { EpisodeNoun } from '../../core/episodes/words';
import { capitalised, formatCount, formatPercent, plural } from '../../core/text';
import { useNoun } from '../data/episode-noun';
import { AxisRow } from './AxisRow';
import { fromPixel, geometryOf, toPixel } from './geometry';
import { Tooltip } from './Tooltip';
import { useWidth } from './use-width';

const [TOP, HEIGHT] = [20, 132];

/** Each answer has a texture as well as a colour. */
const FILLS = [
  { colour: 'var(--line-1)', texture: '' },
  { colour: 'var(--line-3)', texture: 'M-2 2l4-4M0 8l8-8M6 10l4-4' },
  { colour: 'var(--line-4)', texture: 'M3 4h2' },
  { colour: 'var(--line-6)', texture: 'M0 4h8' },
  { colour: 'var(--line-2)', texture: 'M-2 6l4 4M0 0l8 8M6-2l4 4' },
];
const GREY_FILLS = {
  other: { colour: 'var(--line-5)', texture: 'M0 4h8M4 0v8' },
  uncompared: { colour: 'var(--border-strong)', texture: 'M4 0v8' },
  unanswered: { colour: 'var(--border)', texture: '' },
};

type Column = AnswerShares['columns'][number];

const totalOf = ({ counts }: Column): number => counts.reduce((sum, count) => sum + count);

function episodesOf({ from, to }: Column, noun: EpisodeNoun): string {
  return from === to
    ? `${capitalised(noun)} ${formatCount(from)}`
    : `${capitalised(noun)}s ${formatCount(from)} to ${formatCount(to)}`;
}

function shareIn(columns: readonly Column[], place: number): string {
  const sum = (of: (column: Column) => number): number =>
    columns.reduce((all, column) => all + of(column), 0);
  return formatPercent(sum(({ counts }) => counts[place]!) / sum(totalOf), 0);
}

/** Stacks the shares of a prompt's answers, a column for each run or few. `since` marks a change. */
export function ShareChart({
  shares: { answers, columns },
  since,
}: {
  shares: AnswerShares;
  since?: number;
}): ReactNode {
  const noun = useNoun();
  const id = useId();
  const [ref, width] = useWidth();
  const [hovered, setHovered] = useState<number>();
  // A column reaches half-way to its neighbours, since other prompts' episodes may lie between.
  const edges = [
    columns[0]!.from - 0.5,
    ...columns.map(({ to }, at) => (to + (columns[at + 1]?.from ?? to + 1)) / 2),
  ];
  const geometry = geometryOf(width, 'episode', { from: edges[0]!, to: edges.at(-1)! });
  const pixels = edges.map((edge) => toPixel(geometry, edge));
  const gap = geometry.plotWidth / columns.length > 8 ? 1 : 0;
  const split = columns.findIndex(({ to }) => to >= (since ?? Infinity));
  const sides = split > 0 ? [columns.slice(0, split), columns.slice(split)] : [columns];
  const sharesOf = (place: number): string =>
    sides.map((side) => shareIn(side, place)).join(', then ');
  const swatch = (place: number): ReactNode => (
    <svg width={16} height={12} aria-hidden>
      <rect width={16} height={12} rx={2} fill={`url(#${id}${place})`} />
    </svg>
  );
  const pathOf = (place: number): string =>
    columns
      .map((column, at) => {
        const scale = HEIGHT / totalOf(column);
        const below = column.counts.slice(0, place).reduce((sum, count) => sum + count, 0);
        const across = pixels[at + 1]! - pixels[at]! - gap;
        return `M${pixels[at]} ${TOP + HEIGHT - below * scale}v${-column.counts[place]! * scale}h${across}v${column.counts[place]! * scale}z`;
      })
      .join('');
  const hover = (event: PointerEvent): void => {
    const x = fromPixel(geometry, event.clientX - event.currentTarget.getBoundingClientRect().left);
    setHovered(edges.slice(1).findIndex((edge) => x <= edge));
  };
  const column = columns[hovered ?? -1];
  const mark = split > 0 ? toPixel(geometry, Math.max(edges[split]!, since! - 0.5)) : undefined;

  return (
    <div className="stack tight">
      <ul className="plain-list legend" aria-label="Answers">
        {answers.map(({ label }, place) => (
          <li key={place} className="legend-item">
            {swatch(place)}
            <span className="truncate" title={label}>
              {label}
            </span>
            <span className="muted figure share-figure">{sharesOf(place)}</span>
          </li>
        ))}
      </ul>
      <div
        ref={ref}
        className="chart-frame share-chart"
        onPointerMove={hover}
        onPointerLeave={() => setHovered(undefined)}
      >
        <svg
          width={width}
          height={TOP + HEIGHT}
          role="img"
          aria-label={`Share of each answer over time. ${answers.map(({ label }, place) => `${label}: ${sharesOf(place)}`).join('; ')}`}
        >
          {answers.map(({ kind }, place) => {
            const { colour, texture } = kind === 'answer' ? FILLS[place]! : GREY_FILLS[kind];
            return (
              <g key={place}>
                <pattern id={`${id}${place}`} width={8} height={8} patternUnits="userSpaceOnUse">
                  <rect width={8} height={8} fill={colour} fillOpacity={texture ? 0.9 : 0.45} />
                  <path d={texture} stroke="var(--surface)" strokeWidth={1.5} />
                </pattern>
                {width > 0 && <path d={pathOf(place)} fill={`url(#${id}${place})`} />}
              </g>
            );
          })}
          {[0, 0.5, 1].map((share) => (
            <text
              key={share}
              x={geometry.left - 8}
              y={TOP + HEIGHT * (1 - share) + 4}
              textAnchor="end"
            >
              {formatPercent(share, 0)}
            </text>
          ))}
          {mark !== undefined && (
            <>
              <path d={`M${mark} 2V${TOP + HEIGHT}`} stroke="var(--text)" strokeWidth={1.5} />
              <text
                x={mark + (mark > width / 2 ? -6 : 6)}
                y={12}
                textAnchor={mark > width / 2 ? 'end' : 'start'}
              >
                Changed at {formatCount(since!)}
              </text>
            </>
          )}
        </svg>
        <AxisRow geometry={geometry} />
        {column && (
          <Tooltip geometry={geometry} x={(column.from + column.to) / 2}>
            <strong>{episodesOf(column, noun)}</strong>
            <p className="muted">{plural(totalOf(column), 'answer')}</p>
            {answers.map(
              ({ label }, place) =>
                column.counts[place]! > 0 && (
                  <p key={place} className="legend-item share-row">
                    {swatch(place)}
                    <span className="truncate">{label}</span>
                    <span className="figure share-figure">{shareIn([column], place)}</span>
                  </p>
                ),
            )}
          </Tooltip>
        )}
      </div>
    </div>
  );
}
