// Notices have a strip of their own at the foot of the window, so that none ever covers anything.

import { X } from "lucide-preact";
import type { Cure } from "./desk.generated";
import { once } from "./echoes";
import { Link, Tool } from "./parts/buttons";
import { notice, type Offer } from "./state/notices";
import { FINDING_OWN_REVIEW, OPENING_AGAIN } from "./state/opening";
import { moveReview } from "./state/review";
import { selected } from "./state/selection";

const CURES: Record<Cure, Offer[]> = {
  move_review: [{ label: "Keep the review elsewhere…", run: moveReview }],
  find_review: FINDING_OWN_REVIEW,
  open_again: [OPENING_AGAIN],
};

function Hints() {
  if (!selected.value) return null;
  return (
    <p class="hints" aria-hidden="true">
      <kbd>J</kbd> <kbd>K</kbd> next and previous <kbd>Space</kbd> scroll <kbd>U</kbd> undo <kbd>?</kbd> all keys
    </p>
  );
}

export function Notices() {
  const shown = notice.value;
  const dismiss = () => {
    notice.value = null;
  };
  const take = (offer: Offer) =>
    once(() => {
      dismiss();
      offer.run();
    });
  const offers = shown?.cure ? CURES[shown.cure] : shown?.offer ? [shown.offer] : [];
  return (
    <div class="notices" role="status">
      {shown ? (
        <div class={shown.failed ? "notice failed" : "notice"} role={shown.failed ? "alert" : undefined}>
          <span>{shown.text}</span>
          {offers.length > 0 && (
            <div class="offers">
              {offers.map((offer) => (
                <Link key={offer.label} onClick={take(offer)}>
                  {offer.label}
                </Link>
              ))}
            </div>
          )}
          {(shown.failed || shown.stays) && <Tool icon={X} label="Dismiss (Esc)" onClick={dismiss} />}
        </div>
      ) : (
        <Hints />
      )}
    </div>
  );
}
