// Accepting typographic matches together, with every difference in view first.

import { ask } from "../api";
import { useAnswer } from "../parts/answer";
import { Redline } from "../parts/law";
import { counted } from "../parts/words";
import { closeDialog } from "../state/notices";
import { acceptMatches, signed } from "../state/review";
import { Dialog } from "./Dialog";

export function AcceptAll() {
  const { answer: waiting = [], failure } = useAnswer(() => ask("acceptable", {}), []);
  const run = () => {
    closeDialog();
    signed(() => acceptMatches(waiting.map((match) => match.id)));
  };
  const label = `Accept ${counted(waiting.length, "match", "matches")}`;
  return (
    <Dialog
      title="Accept typographic matches"
      size="wide"
      failure={failure}
      action={{ label, run, disabled: waiting.length === 0 }}
    >
      <p class="quiet">
        These excerpts differ from their sources only in the style of quotation marks, dashes or ellipses, or by a
        footnote call. Once accepted, each gets its image. Matches in scans are accepted one by one.
      </p>
      {waiting.map(({ id, title, redline }) => (
        <section class="section" key={id}>
          <h3>{title}</h3>
          <Redline changes={redline} quoter="excerpt" />
        </section>
      ))}
    </Dialog>
  );
}
