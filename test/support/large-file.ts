import { closeSync, openSync, writeSync } from 'node:fs';
import { authorityLevel } from '../../src/core/episodes/bands';
import { seededRandom } from '../../src/core/random';

/** Writes `count` episodes as CI-1T would. Only episode `spikeAt` has a CI of 65535. */
export function writeLargeJson(path, count, spikeAt = 0) {
  const random = seededRandom(7);
  const file = openSync(path, 'w');
  let [text, ema] = ['{"episodes":[', 0];
  for (let episode = 1; episode <= count; episode++) {
    const level = 16000 + 14000 * Math.sin((episode / count) * 17);
    const ci = episode === spikeAt ? 65535 : Math.round(level * (0.4 + random()));
    ema = Math.round(0.3 * ci + 0.7 * ema);
    text += `${episode > 1 ? ',' : ''}{"ci_out":${ci},"ci_ema_out":${ema},"al_out":${authorityLevel(ema)},"warn":${ci > 29490},"fault":false,"fault_code":0,"ghost_confirmed":false,"ghost_suspect_streak":0}`;
    if (text.length < 2 ** 20) continue;
    writeSync(file, text);
    text = '';
  }
  writeSync(file, `${text}]}`);
  closeSync(file);
}
