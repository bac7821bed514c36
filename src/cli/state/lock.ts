import { createHash, randomBytes } from 'node:crypto';
import { readdir, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, Failure } from '../terminal';

const HEARTBEAT_MS = 5_000;
const ABANDONED_AFTER_MS = 60_000;
const PATIENCE_MS = 120_000;
const HOST = createHash('sha256').update(hostname()).digest('hex').slice(0, 8);
const CLAIM = /^([\da-f]{8})-(\d+)-[\da-f]{8}$/;

export interface Lock {
  /** Throws if this run was stopped for so long that another took over. */
  confirm(): Promise<void>;
  release(): Promise<void>;
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'ESRCH';
  }
}

/** Finds the claim of another run that is alive, and removes those that crashes left behind. */
async function rivalOf(own: string, stem: string): Promise<string | undefined> {
  const [folder, prefix] = [dirname(stem), basename(stem)];
  for (const name of await readdir(folder)) {
    const claim = name.startsWith(prefix) && CLAIM.exec(name.slice(prefix.length));
    if (!claim || name === basename(own)) continue;
    const path = join(folder, name);
    const touched = (await stat(path).catch(() => undefined))?.mtimeMs;
    if (touched === undefined) continue;
    // A process id says nothing about another machine, and may be reused, so old claims expire too.
    const isOld = Math.abs(Date.now() - touched) > ABANDONED_AFTER_MS;
    if (!isOld && !(claim[1] === HOST && hasEnded(Number(claim[2])))) return path;
    await rm(path, { force: true });
  }
  return undefined;
}

/**
 * Each run writes a claim under a name of its own, and holds the lock if it then sees no other.
 * With one shared name, two runs that both found it abandoned could each remove the other's.
 */
export async function lockFile(path: string): Promise<Lock> {
  const stem = `${path}.lock-`;
  const own = `${stem}${HOST}-${process.pid}-${randomBytes(4).toString('hex')}`;
  const withdraw = () => rm(own, { force: true });
  const deadline = performance.now() + PATIENCE_MS;
  for (;;) {
    await writeFile(own, '', { flag: 'wx' });
    const rival = await rivalOf(own, stem);
    if (!rival) break;
    await withdraw();
    if (performance.now() > deadline) {
      throw new Failure(
        `Another run has been using ${path} for ${PATIENCE_MS / 1000} seconds (${rival}), so nothing was checked. Run again when it has ended.`,
      );
    }
    await sleep(20 + Math.random() * 180);
  }
  const touch = () => utimes(own, new Date(), new Date());
  const heartbeat = setInterval(() => void touch().catch(() => {}), HEARTBEAT_MS).unref();
  return {
    confirm: () =>
      touch().catch(() => {
        throw new Failure(`Another run took over ${path} while this one stood still. Run again.`);
      }),
    async release() {
      clearInterval(heartbeat);
      await withdraw();
    },
  };
}
