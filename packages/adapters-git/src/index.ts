export { gitRepositories } from "./repositories.ts";
export { gitWorkspaces } from "./workspaces.ts";
export { githubPlugin } from "./github/forge.ts";
export { gitCheckouts } from "./checkout/checkouts.ts";
export { gitFreight } from "./freight/freight.ts";
