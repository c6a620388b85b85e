// Each cited authority with its file, and the ways to supply those that are missing.

import { useEffect, useState } from "preact/hooks";
import { ask } from "../api";
import type { Cited, Done, SourceFrom } from "../desk.generated";
import { once } from "../echoes";
import { useAnswer, useAttempt } from "../parts/answer";
import { Link } from "../parts/buttons";
import { StatusWord } from "../parts/status";
import { counted } from "../parts/words";
import { matter } from "../state/matter";
import { closeDialog, showDialog } from "../state/notices";
import { signed } from "../state/review";
import { goTo } from "../state/selection";
import { welcome } from "../state/settings";
import { enter, takingDrops } from "../state/sources";
import { Dialog } from "./Dialog";

type Write = (request: () => Promise<Done | null>) => void;

function File({ authority, write }: { authority: Cited; write: Write }) {
  const { id, status, fileName, candidates, added } = authority;
  const add = (from: SourceFrom) => once(() => write(() => ask("addSource", { authority: id, from })));
  return (
    <>
      <td>
        <StatusWord status={status} />
        <div class="indented quiet">
          {fileName && <p>{fileName}</p>}
          {status.reason && <p>{status.reason}</p>}
          {candidates.map((name, index) => (
            <p key={name}>
              <Link onClick={add({ kind: "candidate", index })}>Use {name}</Link>
            </p>
          ))}
        </div>
      </td>
      <td class="ways-on">
        {added !== null && (
          <Link onClick={once(() => write(() => ask("withdrawSource", { entry: added })))}>Remove</Link>
        )}
        <Link name="add_file" onClick={add({ kind: "dialog" })}>
          {fileName ? "Use another…" : "Add…"}
        </Link>
      </td>
    </>
  );
}

export function AuthorityName({ authority: { title, citations } }: { authority: Cited }) {
  const show = () => {
    closeDialog();
    goTo(citations[0] ?? "");
  };
  return (
    <th scope="row">
      <p class="law">{title}</p>
      {citations.length > 0 && <Link onClick={show}>{counted(citations.length, "citation")}</Link>}
    </th>
  );
}

/** `first` is what was asked for before the reviewer had given a name. */
export function Sources({ first }: { first?: Parameters<Write>[0] }) {
  const { answer, failure: unread } = useAnswer(() => ask("sources", {}), [matter.value?.serial]);
  const { failure, attempt } = useAttempt();
  const [said, setSaid] = useState("");
  const write: Write = (request) => {
    if (!welcome.value?.preferences.reviewer) return signed(() => showDialog(<Sources first={request} />));
    attempt(async () => setSaid((await enter(request))?.message ?? ""));
  };
  useEffect(() => {
    if (first) write(first);
    takingDrops.value = () => write(() => ask("addDropped", {}));
    return () => {
      takingDrops.value = null;
    };
  }, []);
  const isOpen = ({ toPull, status }: Cited) => Number(toPull || status.tone === "alarm");
  const authorities = [...(answer?.authorities ?? [])].sort((one, other) => isOpen(other) - isOpen(one));
  const missing = authorities.filter((authority) => authority.toPull).length;
  const copy = () => attempt(async () => setSaid(await ask("copyMissing", {})));
  return (
    <Dialog
      title="Sources"
      size="wide"
      task="open"
      keepsTask
      failure={failure ?? unread}
      extra={
        <>
          {missing > 0 && (
            <button type="button" class="button" data-action="copy_missing" onClick={copy}>
              Copy the {missing} to pull
            </button>
          )}
          <span class="quiet said" role="status">
            {said}
          </span>
        </>
      }
    >
      <div data-follows-matter>
        <p>{answer?.summary}. Drop files here, and each goes to the authority that it is.</p>
        {answer && answer.folders.length > 0 && (
          <p class="quiet">
            New files in {answer.folders.join(" and ")} are noticed by themselves.{" "}
            <Link onClick={once(() => write(() => ask("addFolder", { instead: false })))}>Add a folder…</Link> ·{" "}
            <Link onClick={once(() => write(() => ask("addFolder", { instead: true })))}>Use another…</Link>
          </p>
        )}
      </div>
      <table class="authorities">
        <tbody>
          {authorities.map((authority) => (
            <tr key={authority.id}>
              <AuthorityName authority={authority} />
              <File authority={authority} write={write} />
            </tr>
          ))}
        </tbody>
      </table>
    </Dialog>
  );
}
