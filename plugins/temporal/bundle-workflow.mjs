// Temporal runs a workflow from one file. Making it here keeps webpack out of every start.
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { bundleWorkflowCode, DefaultLogger } from "@temporalio/worker";

const built = (name) => fileURLToPath(new URL(`dist/${name}`, import.meta.url));
const { code } = await bundleWorkflowCode({ workflowsPath: built("workflow.js"), logger: new DefaultLogger("WARN") });
writeFileSync(built("workflow.bundle.js"), code);
