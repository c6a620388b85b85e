import { once } from "../echoes";
import { Link } from "../parts/buttons";
import type { Offer } from "../state/notices";
import { Dialog } from "./Dialog";

type Props = { title: string; text: string; action?: Offer; other?: Offer };

export function Message({ title, text, action, other }: Props) {
  return (
    <Dialog
      title={title}
      action={action}
      extra={
        other && (
          <Link name="other" onClick={once(other.run)}>
            {other.label}
          </Link>
        )
      }
    >
      <p>{text}</p>
    </Dialog>
  );
}
