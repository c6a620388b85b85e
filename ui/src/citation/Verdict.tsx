// The foot of the right column, always in view: five verdicts and their notes.

import { ActionButton } from "../ActionButtons";
import { perform } from "../actions";
import type { Citation } from "../desk.generated";
import { once } from "../echoes";
import { Link, leaveFocus } from "../parts/buttons";
import { giveVerdict, record } from "../state/review";
import { welcome } from "../state/settings";
import { OwnNotes } from "./Notes";

const BESIDE = [
  ["fix", "X", "Fix"],
  ["query", "Y", "Query"],
  ["note", "N", "Note"],
] as const;

function Signature({ of }: { of: Citation }) {
  const given = of.verdict;
  if (!given) return <span class="quiet">{hint(of)}</span>;
  const withdraw = once(() => record(of, { kind: "withdraw", entry: given.id }));
  return (
    <span class="quiet" title={given.ground ? `Given on ${given.ground}` : undefined}>
      {given.signature} ·{" "}
      <Link name="withdraw_verdict" onClick={withdraw}>
        Withdraw
      </Link>
    </span>
  );
}

function hint(of: Citation): string {
  if (of.grounded || of.excerpt.pending) return "";
  return of.noSource ? "Add the case to give a verdict" : "Highlight a passage to give verdicts 1–3";
}

/**
 * `of` is null for the instant that a citation is on its way; the buttons stay, so that nothing jumps.
 * Each citation gets buttons of its own, so that neither the focus nor half a click carries over to the next.
 */
export function Verdict({ of }: { of: Citation | null }) {
  return (
    <section class="verdict" aria-label="Your verdict">
      <div class="section-head">
        <h3 class="label">{of?.verdict ? "Verdict" : "Your verdict"}</h3>
        {of && <Signature of={of} />}
      </div>
      {of?.verdict?.reason && <p class="quiet reason">{of.verdict.reason}</p>}
      {of && <OwnNotes of={of} />}
      {of?.outOfDate && <ActionButton action="give_again">Give “{of.outOfDate.verdict.word}” again</ActionButton>}
      <div class="choices">
        {welcome.value?.verdicts.map((choice, index) => (
          <button
            type="button"
            key={choice.verdict}
            class={(of?.verdict?.verdict === choice.verdict && of.row.verdict?.tone) || choice.tone}
            data-verdict={choice.verdict}
            title={choice.meaning}
            aria-pressed={of?.verdict?.verdict === choice.verdict}
            aria-keyshortcuts={String(index + 1)}
            disabled={Boolean(of && (choice.needsPassage ? !of.grounded : choice.needsSource && !of.readable))}
            onMouseDown={leaveFocus}
            onClick={once(() => giveVerdict(choice))}
          >
            <kbd>{index + 1}</kbd>
            {choice.word}
          </button>
        ))}
        <span class="beside">
          {BESIDE.map(([action, key, word]) => (
            <button
              type="button"
              key={action}
              class="plain"
              data-action={action}
              onMouseDown={leaveFocus}
              onClick={once(() => perform(action))}
            >
              <kbd>{key}</kbd>
              {word}
            </button>
          ))}
        </span>
      </div>
    </section>
  );
}
