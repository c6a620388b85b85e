// Notices have a strip of their own at the foot of the window, so that none ever covers anything.

import { X } from "lucide-preact";
import { once } from "./echoes";
import { Link, Tool } from "./parts/buttons";
import { notice } from "./state/notices";
import { selected } from "./state/selection";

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
  const take = once(() => {
    dismiss();
    shown?.offer?.run();
  });
  return (
    <div class="notices" role="status">
      {shown ? (
        <div class={shown.failed ? "notice failed" : "notice"} role={shown.failed ? "alert" : undefined}>
          <span>{shown.text}</span>
          {shown.offer && <Link onClick={take}>{shown.offer.label}</Link>}
          {shown.failed && <Tool icon={X} label="Dismiss (Esc)" onClick={dismiss} />}
        </div>
      ) : (
        <Hints />
      )}
    </div>
  );
}
