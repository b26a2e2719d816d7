import { cpSync, readFileSync } from "node:fs";
import { agent, loopOf } from "../support/loops.ts";
import { FIRST_PLUGIN } from "./releases.ts";

/** For `scratch`: installing a plugin needs npm. */
export const WITH_NPM = { tools: ["npm"], env: { npm_config_offline: "true" } };

/** Installs the frozen plugin, with one issue in its tracker. */
export async function addFirstPlugin(railyard, box, config = {}) {
  const issues = [{ id: "1", title: "Take notes", status: "todo" }];
  box.at(box.root).write({ "first.json": JSON.stringify({ pulls: [], issues, told: [], delivered: [] }) });
  cpSync(FIRST_PLUGIN, box.file("plugin"), { recursive: true });
  return railyard.addPlugin({ source: box.file("plugin"), config: { folder: box.root, ...config } });
}

/** What its forge, its tracker, its observer and its scheduler have noted. */
export const firstRecord = (box) => JSON.parse(readFileSync(box.file("first.json"), "utf8"));

/** Gives a repository a remote on its forge. The address leads to a bare repository beside it. */
export function hostOnFirst(box, repo) {
  repo.sh(`git clone -q --bare --template= . ../remotes/acme/shop.git
    git remote add origin https://first.test/acme/shop.git
    git config url.${box.file("remotes")}/.insteadOf https://first.test/`);
  return box.at(box.file("remotes/acme/shop.git"));
}

/** A loop with its step. */
export const stamping = loopOf({
  write: agent("developer", "stamp"),
  stamp: ["first.stamp", {}, { stamped: "done", empty: "failed" }],
});
