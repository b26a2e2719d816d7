import type { WorkspaceRef } from "./workspace.ts";

/** Each repository of a workspace with its branch there, in the order of a joint id's parts. */
export const membersOfRef = ({ repository, branch, members = [] }: WorkspaceRef) =>
  members.length === 0
    ? [{ repository, branch }]
    : members.map((member) => ({ repository: member.repository, branch: member.onBranch ? branch : null }));
