import { Dialog } from "./Dialog";

type Props = { question: string; among: string[]; choose: (index: number) => void };

export function ChooseRun({ question, among, choose }: Props) {
  return (
    <Dialog title={question}>
      <div class="recent">
        {among.map((name, index) => (
          <button type="button" key={name} onClick={() => choose(index)}>
            {name}
          </button>
        ))}
      </div>
    </Dialog>
  );
}
