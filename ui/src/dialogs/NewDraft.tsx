import { once } from "../echoes";
import { openDraft } from "../state/drafts";
import { Dialog } from "./Dialog";

export function NewDraft() {
  return (
    <Dialog
      title="Open a new draft"
      action={{ label: "Choose a brief or table…", run: () => openDraft("file") }}
      extra={
        <button type="button" class="button" onClick={once(() => openDraft("folder"))}>
          A new cite-check…
        </button>
      }
    >
      <p>
        Your review goes with it. Verdicts on citations that have not changed are kept, and the rest come back to you
        with what changed. This draft’s review stays as it is.
      </p>
      <p class="quiet">A draft that is saved over this one needs none of this: Citelight notices by itself.</p>
    </Dialog>
  );
}
