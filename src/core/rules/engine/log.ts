import type { Firings, Notices } from './replay';

const FIRST_CAPACITY = 16;

function grown(list: Int32Array): Int32Array {
  const longer = new Int32Array(list.length * 4);
  longer.set(list);
  return longer;
}

/** Collects firings and notices without making an object for each. */
export class ReplayLog {
  private firingCount = 0;
  private pendingFrom: Int32Array = new Int32Array(FIRST_CAPACITY);
  private firingFrom: Int32Array = new Int32Array(FIRST_CAPACITY);
  private criticalFrom: Int32Array = new Int32Array(FIRST_CAPACITY);
  private resolvedAt: Int32Array = new Int32Array(FIRST_CAPACITY);
  private noticeCount = 0;
  private episode: Int32Array = new Int32Array(FIRST_CAPACITY);
  private reason: Int32Array = new Int32Array(FIRST_CAPACITY);

  addFiring(
    pendingFrom: number,
    firingFrom: number,
    criticalFrom: number,
    resolvedAt: number,
  ): void {
    const at = this.firingCount++;
    if (at === this.firingFrom.length) {
      this.pendingFrom = grown(this.pendingFrom);
      this.firingFrom = grown(this.firingFrom);
      this.criticalFrom = grown(this.criticalFrom);
      this.resolvedAt = grown(this.resolvedAt);
    }
    this.pendingFrom[at] = pendingFrom;
    this.firingFrom[at] = firingFrom;
    this.criticalFrom[at] = criticalFrom;
    this.resolvedAt[at] = resolvedAt;
  }

  addNotice(episode: number, reason: number): void {
    const at = this.noticeCount++;
    if (at === this.episode.length) {
      this.episode = grown(this.episode);
      this.reason = grown(this.reason);
    }
    this.episode[at] = episode;
    this.reason[at] = reason;
  }

  firings(): Firings {
    const length = this.firingCount;
    return {
      length,
      pendingFrom: this.pendingFrom.slice(0, length),
      firingFrom: this.firingFrom.slice(0, length),
      criticalFrom: this.criticalFrom.slice(0, length),
      resolvedAt: this.resolvedAt.slice(0, length),
    };
  }

  notices(isHeldBack?: (episode: number) => boolean): Notices {
    const length = this.noticeCount;
    const episode = this.episode.slice(0, length);
    const snoozed = new Uint8Array(length);
    if (isHeldBack) for (let at = 0; at < length; at++) snoozed[at] = +isHeldBack(episode[at]!);
    return { length, episode, reason: new Uint8Array(this.reason.subarray(0, length)), snoozed };
  }
}
