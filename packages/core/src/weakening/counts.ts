import { count } from "../text/clip.ts";
import { type CommandResult, countsOf } from "../verification/command.ts";

function ran(result: CommandResult | undefined) {
  const counts = result && countsOf(result);
  return counts ? counts.passed + counts.failed : 0;
}

/** Whatever kept tests from running, the runner's own count shows it. The results are those of the same checks, in order. */
export const fewerTests = (onBase: readonly CommandResult[], now: readonly CommandResult[]) =>
  now.flatMap((result, index) => {
    const earlier = ran(onBase[index]);
    if (ran(result) >= earlier) return [];
    const here = countsOf(result) ? `runs ${count(ran(result), "test")}` : "reports no tests";
    return `\`${result.run}\` ${here}, and ran ${earlier} on the base`;
  });
