// What the reviewer added: pinned passages and supplied images.

import { Copy, Download, Trash2 } from "lucide-preact";
import { address, ask } from "../api";
import type { Citation } from "../desk.generated";
import { equivalencePrompt } from "../dialogs/entries";
import { once } from "../echoes";
import { Link, Tool } from "../parts/buttons";
import { Section } from "../parts/Section";
import { Explained } from "../parts/status";
import { matter } from "../state/matter";
import { announce } from "../state/notices";
import { sourceReader } from "../state/readers";
import { record } from "../state/review";

export function Pins({ of }: { of: Citation }) {
  const { id } = of.row;
  if (of.pins.length === 0) return null;
  return (
    <Section title="Pinned by the reviewer">
      {of.pins.map((pin) => (
        <div class="pinned" key={pin.id}>
          <blockquote class={pin.judged ? "judged" : "law"}>{pin.words}</blockquote>
          {pin.warning && <Explained status={{ word: pin.warning, tone: "caution", reason: null }} />}
          <div class="section-head">
            <span class="quiet">
              <Link onClick={() => sourceReader.reveal(pin.places)}>{pin.label}</Link> · {pin.signature}
            </span>
            <span class="tools">
              <Tool
                icon={Copy}
                label="Copy this pin’s image with its caption"
                onClick={() => announce(ask("copyImage", { id, pin: pin.id, captioned: true }))}
              />
              <Tool
                icon={Download}
                label="Save this pin’s image with its caption"
                onClick={() => announce(ask("saveImage", { id, pin: pin.id }))}
              />
              <Tool
                icon={Trash2}
                label="Withdraw this pin"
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
