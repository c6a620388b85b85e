// Following the pointer from a press to its release, and scrolling while it is held at an edge.

/** A press that moves less than this, in pixels, is a click. */
const CLICK_SLACK = 4;
/** Scrolling starts this far inside the edge, since a full-screen window has no outside. */
const EDGE = 16;
/** Pixels a millisecond, for each pixel that the pointer is into the edge. */
const SPEED = 0.02;
const FASTEST = 2.5;

export type Pointer = { clientX: number; clientY: number };

function speed(at: number, low: number, high: number): number {
  const beyond = Math.min(at - (low + EDGE), 0) + Math.max(at - (high - EDGE), 0);
  return Math.min(Math.max(beyond * SPEED, -FASTEST), FASTEST);
}

/** `moved` hears of the pointer, kept within the scroller, whenever it or the pages under it move. */
export function follow(scroller: HTMLElement, press: Pointer, moved: (to: Pointer) => void, released: () => void) {
  const done = new AbortController();
  let pointer: Pointer | null = null;
  let before = performance.now();

  const tell = () => {
    if (!pointer) return;
    const { left, top } = scroller.getBoundingClientRect();
    moved({
      clientX: Math.min(Math.max(pointer.clientX, left), left + scroller.clientWidth),
      clientY: Math.min(Math.max(pointer.clientY, top), top + scroller.clientHeight),
    });
  };
  const frame = () => {
    if (done.signal.aborted) return;
    const { left, top } = scroller.getBoundingClientRect();
    const elapsed = performance.now() - before;
    before += elapsed;
    if (pointer) {
      const across = speed(pointer.clientX, left, left + scroller.clientWidth);
      scroller.scrollBy(across * elapsed, speed(pointer.clientY, top, top + scroller.clientHeight) * elapsed);
    }
    requestAnimationFrame(frame);
  };
  const move = (event: MouseEvent) => {
    if (pointer || Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > CLICK_SLACK)
      pointer = event;
    tell();
  };
  const release = () => {
    done.abort();
    released();
  };
  addEventListener("mousemove", move, { signal: done.signal });
  addEventListener("mouseup", release, { signal: done.signal });
  addEventListener("blur", release, { signal: done.signal });
  scroller.addEventListener("scroll", tell, { signal: done.signal });
  requestAnimationFrame(frame);
}
