// What the reviewer added: pinned passages and supplied images.

import { Copy, Download, Trash2 } from "lucide-preact";
import { address, ask } from "../api";
import type { Citation, Pin, Status } from "../desk.generated";
import { equivalencePrompt } from "../dialogs/entries";
import { once } from "../echoes";
import { Link, Tool } from "../parts/buttons";
import { Section } from "../parts/Section";
import { Explained } from "../parts/status";
import { matter } from "../state/matter";
import { announce } from "../state/notices";
import { sourceReader } from "../state/readers";
import { record } from "../state/review";

function staleness({ places }: Pin): Status {
  const reason =
    places.length > 0 ? "It counts again once a verdict is given." : "It was made on an earlier version of this file.";
  return { word: "Out of date", tone: "caution", reason };
}

export function Pins({ of }: { of: Citation }) {
  const { id } = of.row;
  if (of.pins.length === 0) return null;
  return (
    <Section title="Your highlights">
      {of.pins.map((pin) => (
        <div class={pin.outOfDate ? "pinned stale" : "pinned"} key={pin.id}>
          <blockquote class={pin.judged ? "judged" : "law"}>{pin.words}</blockquote>
          {pin.warning && <Explained status={{ word: pin.warning, tone: "caution", reason: null }} />}
          {pin.outOfDate && <Explained status={staleness(pin)} />}
          <div class="section-head">
            <span class="quiet">
              {pin.places.length > 0 ? (
                <Link onClick={() => sourceReader.reveal(pin.places)}>{pin.label}</Link>
              ) : (
                pin.label
              )}{" "}
              · {pin.signature}
            </span>
            <span class="tools">
              <Tool
                icon={Copy}
                disabled={pin.outOfDate}
                label="Copy this highlight’s image with its caption"
                onClick={() => announce(ask("copyImage", { id, pin: pin.id, captioned: true }))}
              />
              <Tool
                icon={Download}
                disabled={pin.outOfDate}
                label="Save this highlight’s image with its caption"
                onClick={() => announce(ask("saveImage", { id, pin: pin.id }))}
              />
              <Tool
                icon={Trash2}
                label="Withdraw this highlight"
                onClick={once(() => record(of, { kind: "withdraw", entry: pin.id }))}
              />
            </span>
          </div>
        </div>
      ))}
    </Section>
  );
}

export function SuppliedImages({ of }: { of: Citation }) {
  const { id } = of.row;
  if (of.images.length === 0) return null;
  return (
    <Section title="Images supplied by the reviewer">
      {of.images.map((image) => (
        <figure class="supplied" key={image.id}>
          <img src={address("supplied", matter.value?.serial ?? 0, id, image.id)} alt={image.description} />
          <figcaption>{image.description}</figcaption>
          <Explained status={image.status} />
          <p class="buttons">
            {image.bindable && (
              <Link onClick={() => equivalencePrompt(of, image.id)}>Record that it shows the matched file…</Link>
            )}
            <Link onClick={once(() => record(of, { kind: "withdraw", entry: image.id }))}>Withdraw</Link>
          </p>
        </figure>
      ))}
    </Section>
  );
}
