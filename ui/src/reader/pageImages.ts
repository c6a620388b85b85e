// Drawn pages, kept within a budget of pixels and asked for a few at a time.

import { address } from "../api";

/** About 80 MB decoded: the pages in view and the next citations', on a high-density screen. */
const PIXEL_BUDGET = 20_000_000;
/** Few enough that pages scrolled past are given up before they are drawn. */
const AT_ONCE = 2;

type Job = { image: HTMLImageElement; ready: Promise<HTMLImageElement>; start: () => void; wanted: number };

/** By address, the least recently used first. */
const jobs = new Map<string, Job>();
const waiting: string[] = [];
let drawing = 0;

export function pageAddress(matter: number, sourceId: string, page: number, scale: number): string {
  return address("page", matter, sourceId, page, (scale * devicePixelRatio).toFixed(4));
}

/** Asks for a page. Giving it up before its turn comes saves the work of drawing it. */
export function wantPage(url: string, when: "now" | "soon"): { ready: Promise<HTMLImageElement>; giveUp: () => void } {
  const known = jobs.get(url);
  const job = known ?? newJob(url);
  jobs.delete(url);
  jobs.set(url, job);
  job.wanted += 1;
  if (!known && when === "soon") waiting.push(url);
  else if (when === "now" && (leaveQueue(url) || !known)) waiting.unshift(url);
  queueMicrotask(drawNext);

  const giveUp = () => {
    job.wanted -= 1;
    if (job.wanted === 0 && leaveQueue(url)) jobs.delete(url);
  };
  return { ready: job.ready, giveUp };
}

function leaveQueue(url: string): boolean {
  const place = waiting.indexOf(url);
  if (place >= 0) waiting.splice(place, 1);
  return place >= 0;
}

function newJob(url: string): Job {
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
      .catch(() => jobs.delete(url))
      .then(() => {
        drawing -= 1;
        forgetOldest();
        drawNext();
      });
  };
  return { image, ready, start, wanted: 0 };
}

function drawNext() {
  while (drawing < AT_ONCE) {
    const job = jobs.get(waiting.shift() ?? "");
    if (!job) return;
    drawing += 1;
    job.start();
  }
}

function forgetOldest() {
  const pixels = (job: Job) => job.image.naturalWidth * job.image.naturalHeight;
  let total = [...jobs.values()].reduce((sum, job) => sum + pixels(job), 0);
  for (const [url, job] of jobs) {
    if (total <= PIXEL_BUDGET) return;
    if (job.wanted > 0 || job.image.isConnected || pixels(job) === 0) continue;
    total -= pixels(job);
    jobs.delete(url);
    job.image.removeAttribute("src");
  }
}
