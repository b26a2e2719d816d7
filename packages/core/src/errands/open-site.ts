import type { WorkspaceRef } from "../workspaces/workspace.ts";

/** Stored before a site's worktree is made and until it is gone, so that a crash leaves nothing behind for good. */
export interface OpenSite extends Omit<WorkspaceRef, "branch"> {
  createdAt: string;
}
