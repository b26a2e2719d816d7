// Takes the sample spec through the implement loop, without a server, a key or a network.
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createRailyard } from "railyard";

const railyard = await createRailyard({ home: await mkdtemp(join(tmpdir(), "railyard-")) });
try {
  // For your own work: const project = await railyard.openProject({ path: "/path/to/repository" });
  const { project, spec } = await railyard.createDemo();
  const { runs } = await railyard.startRuns({ projectId: project.id, specs: [spec.id] });
  const address = { projectId: project.id, runId: runs[0].runId };

  for await (const entry of railyard.readLog({ ...address, follow: true }))
    if (entry.type === "step") console.error(entry.text);

  const { status, branch, commit, verifiedTree, worktree } = await railyard.getRun(address);
  console.log(JSON.stringify({ status, branch, commit, verifiedTree, worktree }));
} finally {
  await railyard.close();
}
