// The card of a citation that has no source, with the ways to give it one.

import { ActionButton, ActionLink } from "../ActionButtons";
import type { Citation, Cited, Status } from "../desk.generated";
import { once } from "../echoes";
import { Link } from "../parts/buttons";
import { addSource } from "../state/sources";
import { Card } from "./Instead";

function Candidates({ authority }: { authority: Cited }) {
  const [best, ...others] = authority.candidates;
  if (!best) return null;
  return (
    <div class="candidates">
      <p class="law">{best}</p>
      <p class="buttons">
        <ActionButton action="accept" primary>
          Use this file
        </ActionButton>
      </p>
      {others.map((name, index) => (
        <Link key={name} onClick={once(() => addSource(authority, { kind: "candidate", index: index + 1 }))}>
          Use {name} instead
        </Link>
      ))}
    </div>
  );
}

export function NoSource({ status, of }: { status: Status; of: Citation }) {
  const authority = of.lacking?.authority;
  return (
    <Card tone={status.tone} title={status.word}>
      <p>{status.reason}</p>
      {authority && (
        <>
          <Candidates authority={authority} />
          <p class="buttons">
            <ActionButton action="add_source" primary={authority.candidates.length === 0}>
              Add its file…
            </ActionButton>
            <span class="quiet">or drop it here</span>
          </p>
          <p class="quiet">
            It will serve every citation of {authority.title}. <ActionLink action="sources">See all sources</ActionLink>
          </p>
        </>
      )}
    </Card>
  );
}
