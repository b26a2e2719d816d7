import { expect, it } from "vitest";
import { API, CLIENT } from "../support/shop-pair.ts";
import { machineWith } from "./pinned.ts";

it.each([
  ["claude", "required"],
  ["codex", "off"],
  ["gemini", "off"],
  ["kimi", "required"],
])("%s changes two repositories from the folder that holds them (sandbox %s)", async (id, RAILYARD_SANDBOX) => {
  const script = [
    { write: { path: "api/UNITS", content: "cents\n" } },
    // Claude Code refuses a line with backticks, which it cannot be sure to have read rightly.
    { shell: "sed -i 's/dollars: 5/cents: 500/' api/price.mjs && sed -i 's,dollars,cents / 100,' client/show.mjs" },
    { text: "Done." },
  ];
  const { box, repo, cli, command } = await machineWith({ [id]: script }, API, { RAILYARD_SANDBOX });
  const client = box.repository(CLIENT, { name: "client" });
  await cli(["repo", "rename", "repo", "api"]);
  await cli(["repo", "add", client.path]);

  const run = await command(
    "run",
    "Price in cents",
    "--in",
    "api",
    "--in",
    "client",
    "--provider",
    id,
    "--loop",
    "freestyle",
  );
  expect(run).toMatchObject({ status: "succeeded", warnings: [], calls: [{ role: "developer" }] });
  expect(repo.git("diff", "--name-only", "main", run.branch)).toBe("UNITS\nprice.mjs");
  expect(client.git("diff", "--name-only", "main", run.branch)).toBe("show.mjs");
});
