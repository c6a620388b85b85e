import type { Task } from "../desk.generated";
import { cancel, progress } from "../state/notices";
import { Link } from "./buttons";

/** The progress of a task while it runs, with the way to stop it. */
export function Working({ task }: { task: Task }) {
  const step = progress.value[task];
  if (!step) return null;
  return (
    <div class="working" data-task={task}>
      <span role="status">{step.what}</span>
      <Link onClick={() => cancel(task)}>Stop</Link>
      <progress aria-label={step.what} max={Math.max(step.total, 1)} value={step.done} />
    </div>
  );
}
