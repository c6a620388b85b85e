import { Dialog } from "./Dialog";

type Props = { title: string; text: string; action?: { label: string; run: () => void } };

export function Message({ title, text, action }: Props) {
  return (
    <Dialog title={title} action={action}>
      <p>{text}</p>
    </Dialog>
  );
}
