/** Runs a job when its inputs have changed: never two at once, and not for every keystroke. */
export class Scheduler {
  readonly #job: (isStale: () => boolean) => Promise<void>;
  readonly #onBusy: (busy: boolean) => void;
  #version = 0;
  #running = Promise.resolve();

  /** The job should ask `isStale` after each wait, and give up if its inputs have moved on. */
  constructor(job: (isStale: () => boolean) => Promise<void>, onBusy: (busy: boolean) => void) {
    this.#job = job;
    this.#onBusy = onBusy;
  }

  /** Asks for a run in `delay` milliseconds, in place of any that has not started. */
  request(delay = 0): void {
    const version = ++this.#version;
    const isStale = (): boolean => version !== this.#version;
    const run = async (): Promise<void> => {
      if (!isStale()) await this.#job(isStale).catch(reportError);
      if (!isStale()) this.#onBusy(false);
    };
    this.#onBusy(true);
    setTimeout(() => {
      this.#running = this.#running.then(run);
    }, delay);
  }
}
