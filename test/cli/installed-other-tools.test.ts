import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const FOLDER = 'test/fixtures/vectors/other-tools';
const NOT_METRICS = ['series', 'episode', 'time'];
const FORMATS = {
  cloudwatch: 'CloudWatch',
  datadog: 'Datadog',
  grafana: 'CSV',
  influx: 'InfluxDB',
  inspect: 'Inspect',
  lm: 'lm-evaluation-harness',
  long: 'one answer a row',
  mlflow: 'MLflow',
  openai: 'OpenAI',
  prometheus: 'Prometheus',
  promptfoo: 'promptfoo',
  uqlm: 'UQLM',
};
const cases = readdirSync(FOLDER).filter((file) => !file.endsWith('.expected.json'));

function waver(args, input?) {
  return spawnSync(process.execPath, ['dist/cli/waver.js', ...args], { input, encoding: 'utf8' });
}

function seriesIn(output) {
  const rows = output.trim().split('\n').map(JSON.parse);
  const names = [...new Set(rows.map(({ series }) => series))];
  return names.map((name) => ({ name, rows: rows.filter(({ series }) => series === name) }));
}

test.each(cases)('the built command reads %s', (file) => {
  const expected = JSON.parse(
    readFileSync(`${FOLDER}/${file.replace(/\.\w+$/, '.expected.json')}`, 'utf8'),
  );
  const { status, stdout, stderr } = waver(['episodes', `${FOLDER}/${file}`]);
  expect(status, stderr).toBe(0);
  expect(stderr).toContain(FORMATS[file.split(/\W/)[0]]);
  const found = seriesIn(stdout);
  expect(found).toHaveLength(expected.series.length);
  expected.series.forEach(({ name, episodes, ci, values, times, ...unchecked }, index) => {
    const { rows } = found[index];
    const column = (key) => rows.map((row) => row[key] ?? null);
    expect(unchecked).toEqual({});
    expect(rows).toHaveLength(episodes);
    if (name) expect(found[index].name).toBe(name);
    if (times) expect(column('time')).toEqual(times);
    if (ci) {
      const shares = column('ci_out')
        .map((steps) => steps ?? NaN)
        .map((steps) => steps / 65535);
      expect(shares).toEqual(ci.map((share) => expect.closeTo(share, 4)));
    }
    const metrics = Object.keys(rows[0]).filter((key) => !NOT_METRICS.includes(key));
    if (values) expect(metrics.map(column)).toContainEqual(values);
  });
});

test('an archive reads from a pipe as from a file', () => {
  const path = `${FOLDER}/inspect-archive.eval`;
  const piped = waver(['episodes', '-'], readFileSync(path));
  expect(piped).toMatchObject({ status: 0, stdout: waver(['episodes', path]).stdout });
});
