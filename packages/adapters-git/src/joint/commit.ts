import { join } from "node:path";
import { type CommitRequest, type CommitResult, halt, joinIds } from "@railyard/core";
import { moveBranch } from "../worktree/commit.ts";
import type { Member } from "./members.ts";

async function commitIn({ name, site, workspace, own }: Member, request: CommitRequest): Promise<CommitResult> {
  const [tree, parents] = [own(request.tree), [...new Set(request.parents.map(own))]];
  if (parents.length > 1 || tree !== (await workspace.treeOf(site.baseCommit))) {
    if (site.branch === null)
      throw halt(
        "repository_accepted",
        `The work in ${name} has been accepted, and takes no more.`,
        "Put its files back",
      );
    const hooks = { ...request.hooks, folder: join(request.hooks.folder, name) };
    return workspace.commit({
      ...request,
      tree,
      parents,
      hooks,
      message: request.messages?.get(name) ?? request.message,
    });
  }
  // An earlier commit of the run may have changed it.
  if (site.branch !== null) await workspace.adopt(site.baseCommit);
  return { kind: "committed", commit: site.baseCommit, ranHooks: false, warnings: [] };
}

/** A commit in each repository that has changed. Unless all succeed, every branch is left at its base. */
export async function commitAll(members: readonly Member[], request: CommitRequest): Promise<CommitResult> {
  const made: Extract<CommitResult, { kind: "committed" }>[] = [];
  try {
    for (const member of members) {
      const result = await commitIn(member, request);
      if (result.kind !== "committed") return result;
      made.push(result);
    }
  } finally {
    if (made.length < members.length)
      for (const { site } of members) if (site.branch !== null) await moveBranch(site, site.baseCommit);
  }
  return {
    kind: "committed",
    commit: joinIds(made.map(({ commit }) => commit)),
    ranHooks: made.some(({ ranHooks }) => ranHooks),
    warnings: made.flatMap(({ warnings }) => warnings),
  };
}
