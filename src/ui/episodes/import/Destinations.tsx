import './destinations.css';
import { useState, type ReactNode } from 'react';
import { formatSome } from '../../../core/text';
import type { Outlook, Place, SeriesInfo } from '../../../workspace/series';
import { SelectField, type Option } from '../../kit/Field';
import { Notice } from '../../kit/Notice';
import { Pager } from '../../kit/Pager';
import { cautionsOf, describeFate, describeIncoming } from './outlook-words';

const PAGE_SIZE = 6;

interface Props {
  outlooks: Outlook[];
  /** The series of the dataset that is imported into. */
  stored: SeriesInfo[];
  onPlace: (name: string, place: Place) => void;
}

/** Lists each series that an import would write, and lets the user send its episodes elsewhere. */
export function Destinations({ outlooks, stored, onPlace }: Props): ReactNode {
  const [wantedOffset, setOffset] = useState(0);
  const offset = wantedOffset < outlooks.length ? wantedOffset : 0;
  const page = outlooks.slice(offset, offset + PAGE_SIZE);
  const unseen = outlooks.filter((one) => !page.includes(one) && cautionsOf(one).length > 0);

  const optionsFor = (name: string): Option<Place>[] => [
    { value: `new:${name}`, label: 'A new series' },
    ...stored.map((series): Option<Place> => ({
      value: `stored:${series.id}`,
      label: `Append to “${series.name}”`,
    })),
    ...outlooks
      .filter((other) => !other.stored && other.place !== `new:${name}`)
      .map((other) => ({ value: other.place, label: `Join “${other.name}”` })),
  ];
  return (
    <>
      <ul className="import-destinations" aria-label="Where each series goes">
        {page.map((outlook) => (
          <li key={outlook.place} className="stack tight">
            {outlook.incoming.map((incoming) => {
              const { name, isNamed, files } = incoming;
              const title = isNamed || files.length > 0 ? name : 'Pasted text';
              const options = optionsFor(name);
              return (
                <div key={name} className="import-incoming">
                  <div>
                    <strong>{title}</strong>
                    <p className="muted small">{describeIncoming(incoming)}</p>
                  </div>
                  {options.length > 1 && (
                    <SelectField
                      inline
                      label={
                        <>
                          <span className="visually-hidden">{title} </span>Goes to
                        </>
                      }
                      value={outlook.place}
                      options={options}
                      onChange={(place) => onPlace(name, place)}
                    />
                  )}
                </div>
              );
            })}
            <p>{describeFate(outlook)}</p>
            {cautionsOf(outlook).map(({ tone, text }) => (
              <Notice key={text} tone={tone}>
                {text}
              </Notice>
            ))}
          </li>
        ))}
      </ul>
      {unseen.length > 0 && (
        <Notice tone="warn">
          On other pages there are notes about{' '}
          {formatSome(
            unseen.map(({ name }) => `“${name}”`),
            PAGE_SIZE,
          )}
          .
        </Notice>
      )}
      <Pager
        offset={offset}
        size={PAGE_SIZE}
        total={outlooks.length}
        unit="series"
        onChange={setOffset}
      />
    </>
  );
}
