import { useState } from "preact/hooks";
import { ask } from "../api";
import type { Verified, VerifyWhat } from "../desk.generated";
import { useAnswer, useAttempt } from "../parts/answer";
import { Bullets, Explained } from "../parts/status";
import { Dialog } from "./Dialog";

export function Verify() {
  const [verified, setVerified] = useState<Verified | null>(null);
  const { busy, failure, attempt } = useAttempt();
  const { answer: last } = useAnswer(() => ask("canVerifyLast", {}), []);
  const button = (what: VerifyWhat, label: string) => (
    <button type="button" class="button" data-verify={what} disabled={busy} onClick={() => attempt(() => check(what))}>
      {label}
    </button>
  );
  const check = async (what: VerifyWhat) => {
    setVerified(null);
    setVerified(await ask("verify", { what }));
  };
  return (
    <Dialog title="Verify an export" task="verify" failure={failure}>
      <p>
        Citelight makes the export again from this matter, and compares every word and image. That shows whether
        anything has been changed since. It does not show that the law is good.
      </p>
      <p class="buttons">
        {last && button("last", "The last export")}
        {button("report", "A client report…")}
        {button("images", "A folder of images…")}
      </p>
      {verified && (
        <section class="section" id="verified" role="status">
          <Explained status={verified.status} />
          <Bullets items={verified.differences} />
        </section>
      )}
    </Dialog>
  );
}
