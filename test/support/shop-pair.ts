/** An API and its client. The client's check imports the API from the worktree beside its own. */
export const API = {
  "railyard.yaml": "checks:\n  - node check.mjs\n",
  "price.mjs": "export const price = () => ({ dollars: 5 });\n",
  "check.mjs": 'import { price } from "./price.mjs";\nif (!price()) throw new Error("No price");\n',
};

export const CLIENT = {
  "railyard.yaml": 'checks:\n  - node check.mjs\ncommitTemplate: "client: {title}"\n',
  "show.mjs": "export const show = (price) => `$${price.dollars}`;\n",
  "check.mjs": `import { price } from "../api/price.mjs";
import { show } from "./show.mjs";
if (show(price()) !== "$5") throw new Error("The client shows " + show(price()));
`,
};

export const IN_CENTS = {
  api: { "api/price.mjs": "export const price = () => ({ cents: 500 });\n" },
  client: { "client/show.mjs": "export const show = (price) => `$${price.cents / 100}`;\n" },
};

/** A shell line that writes files. */
export const writing = (...sets) =>
  sets
    .flatMap((files) => Object.entries(files))
    .map(([path, text]) => `printf %s '${String(text)}' >${path}`)
    .join("; ");

export const SPEC = "---\nrepositories: api, client\n---\n# Price in cents\n";
