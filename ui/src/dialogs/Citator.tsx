// "Still good law?": a citator's result for each authority, in one grid.

import { useEffect, useRef, useState } from "preact/hooks";
import { ask, failureOf } from "../api";
import type { Cited, Grade, Tone } from "../desk.generated";
import { once } from "../echoes";
import { useAnswer } from "../parts/answer";
import { matter } from "../state/matter";
import { citation } from "../state/selection";
import { enter } from "../state/sources";
import { Dialog } from "./Dialog";
import { AuthorityName } from "./Sources";

const GRADES: [Grade, string, Tone][] = [
  ["good", "Good", "good"],
  ["caution", "Caution", "caution"],
  ["negative", "Negative", "alarm"],
];

/** Most reviewers use one service all day. */
let lastService = "";

function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

function Line({ authority, grade }: { authority: Cited; grade: (grade: Grade, result: string) => Promise<boolean> }) {
  const [note, setNote] = useState("");
  const line = useRef<HTMLTableRowElement>(null);
  const isOnDesk = authority.citations.includes(citation.value?.row.id ?? "");
  useEffect(() => {
    if (isOnDesk) line.current?.scrollIntoView({ block: "nearest" });
  }, []);
  const give = async (chosen: Grade) => (await grade(chosen, note.trim())) && setNote("");
  // A note that is typed after the grade is stored with the same grade.
  const keep = () => authority.grade && note.trim() && give(authority.grade);
  return (
    <tr ref={line} class={isOnDesk ? "on-desk" : ""} data-authority={authority.id}>
      <AuthorityName authority={authority} />
      <td>
        <input
          type="text"
          aria-label={`What the citator says of ${authority.title}`}
          placeholder="What it says, if anything"
          value={note}
          onInput={(event) => setNote(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Enter" && keep()}
          onBlur={(event) => !line.current?.contains(event.relatedTarget as Node | null) && keep()}
        />
        {authority.checks.map(({ reason }) => (
          <p class="quiet" key={reason}>
            {reason}
          </p>
        ))}
      </td>
      <td>
        <div class="choices">
          {GRADES.map(([value, word, tone]) => (
            <button
              type="button"
              key={value}
              class={tone}
              data-grade={value}
              aria-pressed={authority.grade === value}
              onMouseDown={(event) => event.preventDefault()}
              onClick={once(() => give(value))}
            >
              {word}
            </button>
          ))}
        </div>
      </td>
    </tr>
  );
}

export function Citator() {
  const { answer, failure: unread } = useAnswer(() => ask("sources", {}), [matter.value]);
  const [failure, setFailure] = useState<string>();
  const [service, setService] = useState(lastService);
  const [date, setDate] = useState(today);
  const law = answer?.authorities.filter((authority) => authority.isLaw) ?? [];
  const grade = (authority: string) => async (grade: Grade, result: string) => {
    lastService = service.trim();
    if (!date) {
      setFailure("Not saved. Give the day of the check.");
      return false;
    }
    try {
      await enter(() => ask("grade", { authority, graded: { grade, check: { service: lastService, date, result } } }));
      setFailure(undefined);
      return true;
    } catch (thrown) {
      setFailure(`Not saved. ${failureOf(thrown).message}`);
      return false;
    }
  };
  const graded = law.filter((authority) => authority.grade).length;
  return (
    <Dialog
      title="Still good law?"
      size="wide"
      failure={failure ?? unread}
      extra={
        <span class="quiet">
          {graded} of {law.length} recorded. Each is saved as you choose it, and exports show it.
        </span>
      }
    >
      <p class="quiet">Citelight has no citator. Record what yours says, once for each authority.</p>
      <div class="pair">
        <label class="field">
          Citator
          <input
            type="text"
            name="service"
            data-first
            placeholder="KeyCite, Shepard’s or another"
            value={service}
            onInput={(event) => setService(event.currentTarget.value)}
          />
        </label>
        <label class="field">
          Date of the check
          <input type="date" max={today()} value={date} onInput={(event) => setDate(event.currentTarget.value)} />
        </label>
      </div>
      <table class="authorities">
        <tbody>
          {law.map((authority) => (
            <Line key={authority.id} authority={authority} grade={grade(authority.id)} />
          ))}
        </tbody>
      </table>
    </Dialog>
  );
}
