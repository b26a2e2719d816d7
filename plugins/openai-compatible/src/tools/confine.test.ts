import { existsSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { scratch } from "../../../../test/support/scratch.ts";
import { edit, read, write } from "./files.ts";

it("reads and writes nothing outside the worktree or in .git, by any path or link", async () => {
  const box = scratch({ tools: ["find"] });
  const top = box.at(box.file("a/b/c/d/e"));
  const guarded = ["tree-2/file", "file", "tree/.git/file", "tree/src/.git"];
  top.write({ ...Object.fromEntries(guarded.map((path) => [path, "secret"])), "tree/src/file": "open" });
  top.sh(`cd tree; ln -s ../tree-2 out; ln -s ../file leak; ln -s ../absent broken; ln -s .git hidden
    ln -s src in; ln -s loop loop; ln -s ../.. src/up; mkfifo pipe`);
  const cwd = `${top.path}/tree`;
  const others = () => box.at(box.root).sh(`find . -ipath '*/.git*' -o ! -path '*/tree/*' | sort`);
  const before = others();

  const names = ".. . src up in out leak broken hidden loop pipe .git .GIT file new tree tree-2 ..new".split(" ");
  const paths = fc.tuple(
    fc.constantFrom("", `${cwd}/`, `${top.path}/`),
    fc.array(fc.constantFrom(...names), { minLength: 1, maxLength: 4 }),
  );
  await fc.assert(
    fc.asyncProperty(paths, async ([start, parts]) => {
      const path = start + parts.join("/");
      const attempt = (tool, input) => tool.run({ path, ...input }, { cwd }).catch(() => "");
      expect(await attempt(read)).not.toContain("secret");
      await attempt(edit, { old_string: "secret", new_string: "edited" });
      await attempt(write, { content: "written" });
    }),
    { seed: 1, numRuns: 200, examples: names.flatMap((name) => [[["", [name]]], [["", [name, "file"]]]]) },
  );
  expect(others()).toBe(before);
  for (const path of guarded) expect(readFileSync(`${top.path}/${path}`, "utf8")).toBe("secret");

  await write.run({ path: "in/deep/er.txt", content: "" }, { cwd });
  expect(existsSync(`${cwd}/src/deep/er.txt`)).toBe(true);
  expect(await read.run({ path: "..new" }, { cwd })).toBe("written");
});
