import { onTestFinished } from "vitest";
import { cliIn } from "./cli.ts";
import { scratch } from "./scratch.ts";

/** The built `railyard worker`, on a scratch machine of its own. It is stopped when the test ends. */
export function workerProcess({ url, token, flags = [], box = scratch() }) {
  const running = cliIn(box, box.root).launch(["worker", url, ...flags], { env: { RAILYARD_WORKER_TOKEN: token } });
  onTestFinished(async () => {
    for (const signal of ["SIGCONT", "SIGTERM"]) running.child.kill(signal);
    await running.finished;
  });
  return { ...running, box };
}
