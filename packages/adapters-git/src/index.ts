export { gitRepositories } from "./repositories.ts";
export { gitWorkspaces } from "./workspaces.ts";
