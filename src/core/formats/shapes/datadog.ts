import { isJsonMap, listIn } from '../../json';
import { quote, Refusal } from '../refusal';
import { eachPoint, labelledName, pointWriter, reported } from '../table/points';
import { asText } from '../tools/call-parts';
import { listingShape } from './listing';
import type { Shape } from './shape';

const LABEL = 'Datadog';

function taggedName(metric: string, tags: unknown[]): string {
  const labels = tags.map((tag): [string, string] => {
    const [key = '', ...value] = String(tag).split(':');
    return [key, value.join(':') || 'true'];
  });
  return labelledName(metric, labels);
}

/** Adds a name to those of a reply's series, with the series' number if another has that name. */
function distinct(name: string, names: Set<string>): string {
  const own = names.has(name) ? `${name} (${names.size + 1})` : name;
  names.add(own);
  return own;
}

const version1 = listingShape({
  label: LABEL,
  path: ['series'],
  noun: 'series',
  open(outline, first, { collector }) {
    const { pass } = collector;
    if (!(isJsonMap(first) ? 'pointlist' in first : 'res_type' in outline)) return undefined;
    if (outline.status === 'error')
      throw new Refusal(`The query failed. ${reported(LABEL, outline.error ?? outline.message)}`);
    if (outline.message) pass.warn(reported(LABEL, outline.message));
    const names = new Set<string>();
    return (series) => {
      if (!isJsonMap(series)) return pass.badRow(`there is ${quote(series)}; expected a series`);
      const { expression, metric, scope, aggr } = series;
      const query = [aggr, metric].filter(Boolean).map(asText).join(':');
      const tags = typeof scope === 'string' ? scope : '*';
      const written = typeof expression === 'string' ? expression : `${query}{${tags}}`;
      // The groups of one query may share an expression, and then only their scopes differ.
      const isScoped = tags === '*' || tags.split(',').every((tag) => written.includes(tag));
      const name = distinct(isScoped ? written : `${written} {${tags}}`, names);
      const write = pointWriter(collector, [metric]);
      eachPoint(pass, name, series.pointlist, (point) => {
        const [time, value] = listIn(point);
        write(name, time, [value]);
      });
    };
  },
});

/** Version 2 has one list of times for all series, and tells a series' query only by its number. */
const version2: Shape = {
  label: LABEL,
  open:
    ({ collector }) =>
    ({ data, errors }) => {
      if (!isJsonMap(data) || !isJsonMap(data.attributes)) return false;
      const { series, times, values } = data.attributes;
      const isReply =
        data.type === 'timeseries_response' || [series, times, values].every(Array.isArray);
      if (!isReply) return false;
      const { pass } = collector;
      if (errors && listIn(values).length === 0)
        throw new Refusal(`The query failed. ${reported(LABEL, errors)}`);
      if (errors) pass.warn(reported(LABEL, errors));
      const write = pointWriter(collector, ['value']);
      const moments = listIn(times);
      const names = new Set<string>();
      listIn(values).forEach((points, index) => {
        const about = listIn(series)[index];
        const { query_index: query = index, group_tags: tags } = isJsonMap(about) ? about : {};
        const tagged = taggedName(`query ${Number(query)}`, listIn(tags));
        const name = distinct(tagged, names);
        const { length } = listIn(points);
        if (length !== moments.length)
          return pass.badRow(`${quote(name)} has ${length} values for ${moments.length} times`);
        eachPoint(pass, name, points, (value, at) => write(name, moments[at], [value]), moments);
      });
      return true;
    },
};

export const DATADOG: Shape[] = [version1, version2];
