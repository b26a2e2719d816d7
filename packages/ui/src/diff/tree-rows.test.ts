import { expect, it } from "vitest";
import { treeRows } from "./tree-rows.ts";

it("joins a chain of folders into one row, and leaves out what a folded one holds", () => {
  const paths = ["README.md", "src/a/b/one.ts", "src/a/b/two.ts", "src/main.ts", "test/deep/x.ts"];
  const drawn = (folded) =>
    treeRows(paths, (folder) => folder === folded).map(({ name, depth }) => " ".repeat(depth) + name);
  expect(drawn()).toEqual(["README.md", "src", " a/b", "  one.ts", "  two.ts", " main.ts", "test/deep", " x.ts"]);
  expect(drawn("src/")).toEqual(["README.md", "src", "test/deep", " x.ts"]);
});
