import { gitVariables } from "../../settings/environment.ts";
import { membersOfRef } from "../../workspaces/members.ts";
import type { WorkspaceRef } from "../../workspaces/workspace.ts";
import type { Leftover } from "../leftover.ts";
import type { WorkerPorts } from "./ports.ts";

/** The branch that counts is the coordinator's, which may have given its name to a later run. */
export async function dropBranches({ freight, host }: WorkerPorts, ref: WorkspaceRef) {
  for (const { repository, branch } of membersOfRef(ref))
    if (branch !== null) await freight.open(repository, gitVariables(host.env)).dropBranch(branch, { force: false });
}

/** Clears away a worktree that no run will go on in. What the coordinator lacks of it stays under refs in the clone. */
export async function discard(ports: WorkerPorts, { ref, createdAt, tree, markers }: Leftover) {
  const { processes, workspaces, transcripts, host, say } = ports;
  for (const marker of markers) await processes.endStrays(marker, createdAt);
  const workspace = workspaces.open(ref, gitVariables(host.env));
  const { removed, reason, refs } = await workspace.release({
    tree,
    folder: transcripts.folder(ref.id, "kept"),
    force: true,
  });
  if (removed) await dropBranches(ports, ref);
  else say(`${workspace.path} is no longer needed, and was kept because ${reason}.`);
  if (refs.length > 0) say(`What ${ref.id} had not sent is kept in ${ref.repository.path}, as ${refs.join(" and ")}.`);
}
