import type { RunDetail } from "@railyard/core/api";
import { Diff } from "../diff/diff.tsx";

export default function Changes(props: { run: RunDetail }) {
  return <Diff address={{ projectId: props.run.projectId, deliveryId: props.run.deliveryId }} />;
}
