import { X } from "lucide-preact";
import { useState } from "preact/hooks";
import { ask } from "../api";
import type { Spot } from "../desk.generated";
import { Dialog } from "../dialogs/Dialog";
import { once } from "../echoes";
import { useAnswer, useAttempt } from "../parts/answer";
import { Tool } from "../parts/buttons";
import { ReaderView } from "../reader/ReaderView";
import { toggleBrief } from "../state/briefPages";
import { closeDialog, showDialog } from "../state/notices";
import { briefReader } from "../state/readers";
import { signed } from "../state/review";
import { enter } from "../state/sources";
import { Unopened } from "./Instead";

function AddCitation({ spot: { start, end, words } }: { spot: Spot }) {
  const { answer } = useAnswer(() => ask("sources", {}), []);
  const [authority, setAuthority] = useState("");
  const { busy, failure, attempt } = useAttempt();
  const add = () =>
    attempt(async () => {
      await enter(() => ask("addCitation", { start, end, authority: authority || null }));
      closeDialog();
    });
  return (
    <Dialog
      title="Add a citation that was missed"
      failure={failure}
      action={{ label: "Add", run: add, disabled: busy }}
    >
      <p class="law">{words}</p>
      <label class="field">
        It cites
        <select data-first value={authority} onChange={(event) => setAuthority(event.currentTarget.value)}>
          <option value="">An authority that is not listed yet</option>
          {answer?.authorities.map(({ id, title }) => (
            <option key={id} value={id}>
              {title}
            </option>
          ))}
        </select>
      </label>
    </Dialog>
  );
}

export function BriefPages() {
  const [spot, unopened] = [briefReader.selection.value, briefReader.unopened.value];
  const add = () => spot && signed(() => showDialog(<AddCitation spot={spot} />));
  return (
    <ReaderView
      reader={briefReader}
      above={
        <div class="caveats">
          <p class="caveat">
            <span>The brief. Click a citation, or select one that was missed.</span>
            <Tool icon={X} label="Hide the brief’s pages (V)" onClick={toggleBrief} />
          </p>
        </div>
      }
      instead={unopened && <Unopened failure={unopened} />}
      uses={
        <button type="button" class="button primary" data-action="add_citation" onClick={once(add)}>
          Add as a citation…
        </button>
      }
    />
  );
}
