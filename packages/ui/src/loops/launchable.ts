import { useAnswer } from "../data/api.ts";
import type { Options } from "../kit/fields.tsx";

/** The loops that a spec can be launched with, by name. */
export function useLaunchableLoops() {
  const list = useAnswer("listLoops", () => ({}));
  return (): Options =>
    (list.value?.loops ?? [])
      .filter(({ status, takesSpec }) => status !== "draft" && takesSpec)
      .map(({ id, name }) => [id, name]);
}
