import { existsSync, readdirSync, rmSync } from "node:fs";
import { expect, it } from "vitest";
import { yard } from "../support/yard.ts";

const base64 = (text) => Buffer.from(text).toString("base64");

it("lets a sandboxed agent read what was attached at the launch, and keeps it from checks and commits", async () => {
  const { box, repo, railyard, projectId, start, settled, resume } = await yard({
    tools: ["bwrap"],
    env: { RAILYARD_SANDBOX: "required" },
  });
  const attach = (name, text) => railyard.addAttachment({ projectId, name, content: base64(text) });
  const [prices, lost] = [await attach("price list; $(x).csv", "tea;3\n"), await attach("lost.txt", "gone")];
  const one = { projectId, attachmentId: prices.id };
  expect(await railyard.getAttachment(one)).toMatchObject({ mediaType: "text/csv", content: base64("tea;3\n") });
  await expect(railyard.createSpec({ projectId, title: "A", attachmentIds: ["att_x"] })).rejects.toMatchObject({
    code: "attachment_not_found",
  });
  const spec = await railyard.createSpec({ projectId, title: "Import prices", attachmentIds: [prices.id, lost.id] });
  await expect(railyard.removeAttachment(one)).rejects.toThrow("Spec 1 lists");
  rmSync(box.file(`data/attachments/${lost.id}`));

  const agent = `cat >prompt; grep -q "Answer: Yes" prompt || { echo "LOOP_BLOCKED: Sure?"; exit; }
    cat $(grep -o '[.]railyard-attachments/[^ ]*' prompt) >seen; git add --all --force; git commit -qm mine; true`;
  const waiting = await settled(await start({ specs: [spec.id], agent, checks: ["! test -e .railyard-attachments"] }));
  await railyard.updateSpec({ projectId, specId: spec.id, attachmentIds: [] });
  await expect(railyard.removeAttachment(one)).rejects.toThrow(`${waiting.runId} works with`);

  const run = await resume(waiting, { answer: "Yes" });
  expect(run.status).toBe("succeeded");
  expect(repo.git("show", `${run.commit}:seen`)).toBe("tea;3");
  expect(repo.git("show", `${run.commit}:prompt`)).toContain("2-lost.txt was attached, but its file has been lost");
  expect(repo.git("log", "--all", "--name-only", "--format=")).not.toContain("railyard-attachments");
  expect(existsSync(`${run.worktree}/.railyard-attachments`)).toBe(false);

  await railyard.removeAttachment(one);
  expect(readdirSync(box.file("data/attachments"))).toEqual([]);
});
