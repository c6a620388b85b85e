// Drawn pages, kept within a budget of pixels and asked for a few at a time.

/** About 80 MB decoded: the pages in view and the next citations', on a high-density screen. */
const PIXEL_BUDGET = 20_000_000;
/** Few enough that pages scrolled past are given up before they are drawn. */
const AT_ONCE = 2;

type Job = { image: HTMLImageElement; ready: Promise<HTMLImageElement>; start: () => void; wanted: number };
export type Wanted = { ready: Promise<HTMLImageElement>; giveUp: () => void };

/** Each reader has its own, since an image element can stand in only one place. */
export class PageImages {
  /** By address, the least recently used first. */
  readonly #jobs = new Map<string, Job>();
  readonly #waiting: string[] = [];
  #drawing = 0;

  /** Asks for a page. Giving it up before its turn comes saves the work of drawing it. */
  want(url: string, when: "now" | "soon"): Wanted {
    const known = this.#jobs.get(url);
    const job = known ?? this.#newJob(url);
    this.#jobs.delete(url);
    this.#jobs.set(url, job);
    job.wanted += 1;
    if (!known && when === "soon") this.#waiting.push(url);
    else if (when === "now" && (this.#leaveQueue(url) || !known)) this.#waiting.unshift(url);
    queueMicrotask(() => this.#drawNext());

    const giveUp = () => {
      job.wanted -= 1;
      if (job.wanted === 0 && this.#leaveQueue(url)) this.#jobs.delete(url);
    };
    return { ready: job.ready, giveUp };
  }

  #leaveQueue(url: string): boolean {
    const place = this.#waiting.indexOf(url);
    if (place >= 0) this.#waiting.splice(place, 1);
    return place >= 0;
  }

  #newJob(url: string): Job {
    const image = new Image();
    image.alt = "";
    image.draggable = false;
    const ready = new Promise<HTMLImageElement>((resolve, reject) => {
      image.onload = () => resolve(image);
      image.onerror = reject;
    });
    const start = () => {
      image.src = url;
      ready
        .catch(() => this.#jobs.delete(url))
        .then(() => {
          this.#drawing -= 1;
          this.#forgetOldest();
          this.#drawNext();
        });
    };
    return { image, ready, start, wanted: 0 };
  }

  #drawNext() {
    while (this.#drawing < AT_ONCE) {
      const job = this.#jobs.get(this.#waiting.shift() ?? "");
      if (!job) return;
      this.#drawing += 1;
      job.start();
    }
  }

  #forgetOldest() {
    const pixels = (job: Job) => job.image.naturalWidth * job.image.naturalHeight;
    let total = [...this.#jobs.values()].reduce((sum, job) => sum + pixels(job), 0);
    for (const [url, job] of this.#jobs) {
      if (total <= PIXEL_BUDGET) return;
      if (job.wanted > 0 || job.image.isConnected || pixels(job) === 0) continue;
      total -= pixels(job);
      this.#jobs.delete(url);
      job.image.removeAttribute("src");
    }
  }
}
