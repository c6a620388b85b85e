import { open } from "../state/opening";
import { Dialog } from "./Dialog";

export function ChooseRun({ question, among }: { question: string; among: string[] }) {
  return (
    <Dialog title={question}>
      <div class="recent">
        {among.map((name, index) => (
          <button type="button" key={name} onClick={() => open({ kind: "candidate", index })}>
            {name}
          </button>
        ))}
      </div>
    </Dialog>
  );
}
