import { chmodSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { scratch } from "./support/scratch.ts";
import { openRailyard } from "./support/yard.ts";

const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
const refusal = (code, message = /./) => ({ code, message: expect.stringMatching(message) });

it("lists, searches and reads a checkout, shows nothing that it should not, and edits without loss", async () => {
  const box = scratch();
  const repo = box.repository({
    "src/Cart [id].js": "// Total\nconst needle = 1;\n",
    "src/crlf.txt": "one\r\ntwo\r\n",
    "src/wide.txt": utf16("één\r\n"),
    "src/old.txt": Buffer.from("café\n", "latin1"),
    "run.sh": "#!/bin/sh\n",
    "dist/kept.js": "needle",
    "moved/a.txt": "",
    "logo.png": Buffer.from("needle\0"),
    ".env": "needle",
  });
  const other = box.repository({ "needle.md": "A NEEDLE (.*)\n" }, { name: "other" });
  box.at(box.root).write({ "outside/a.txt": "needle" });
  repo.write({
    ".gitignore": "dist/\n*.log\n",
    "dist/built.js": "needle",
    "debug.log": "needle",
    ":new.txt": "needle",
    "keys/tls.key": "needle",
    "huge.txt": "needle\n".repeat(300_000),
    "data/note": "needle",
  });
  repo.sh(
    "rm -r moved; ln -s ../outside moved; ln -s .env link; ln ../outside/a.txt hard; mkfifo pipe; git init -q inner",
  );
  repo.write({ "inner/a.txt": "needle" });
  // The data folder lies in the checkout, as it does for one who keeps their home in git.
  const railyard = await openRailyard(box, { home: join(repo.path, "data") });
  const { id: projectId } = await railyard.openProject({ path: repo.path });
  await railyard.addRepository({ projectId, path: other.path });
  const list = async (path) =>
    (await railyard.listFolder({ projectId, path })).entries.map((entry) => `${entry.type} ${entry.path}`).join(", ");
  const read = (path) => railyard.readCodeFile({ projectId, path });
  const search = async (query) => {
    const { files, partial } = await railyard.searchCode({ projectId, ...query });
    return [...files.map((file) => `${file.repositoryName}:${file.path}:${file.lines[0]?.line ?? ""}`), ...partial];
  };

  expect(await list("")).toBe(
    "folder dist, repository inner, folder keys, folder src, file :new.txt, file .gitignore, file hard, file huge.txt, " +
      "link link, file logo.png, link moved, file run.sh",
  );
  expect([await list("dist"), await list("keys")]).toEqual(["file dist/kept.js", ""]);
  expect(await search({ text: "needle" })).toEqual([
    "repo::new.txt:1",
    "repo:dist/kept.js:1",
    "repo:src/Cart [id].js:2",
    "other:needle.md:1",
    expect.stringMatching(/also in 2 files too large/),
  ]);
  expect(await search({ text: "NEEDLE (.*)", matchCase: true })).toEqual(["other:needle.md:1"]);
  expect(await search({ text: "[id] cart", in: "names" })).toEqual(["repo:src/Cart [id].js:"]);
  expect(await search({ text: "token", in: "names" })).toEqual([]);
  other.write(Object.fromEntries(Array.from({ length: 501 }, (_, index) => [`many/${index}`, "hay"])));
  expect((await search({ text: "hay" })).slice(100)).toEqual([
    expect.stringMatching(/More files match than these 100/),
  ]);
  expect(await railyard.listFolder({ projectId, repositoryId: "other", path: "many", offset: 500 })).toEqual({
    entries: [{ path: "many/500", type: "file" }],
    total: 501,
    nextOffset: null,
  });

  const refused = {
    invalid_path: ["../outside/a.txt", join(box.root, "outside/a.txt"), "src/../.env"],
    file_withheld: ".env .git/config link moved/a.txt hard debug.log dist/built.js inner/a.txt data/token".split(" "),
    file_not_text: ["logo.png", "pipe", "src"],
    file_too_large: ["huge.txt"],
    file_not_found: ["src/new.js"],
  };
  for (const [code, paths] of Object.entries(refused))
    for (const path of paths) {
      const write = () => railyard.editCodeFile({ projectId, path, expectedHash: "0".repeat(64), text: "" });
      const errors = [await read(path).catch((error) => error), await write().catch((error) => error)];
      expect([path, ...errors.map((error) => error.code)]).toEqual([path, code, code]);
    }

  const bytes = (path) => readFileSync(join(repo.path, path));
  const edit = async (path, text, hash) =>
    railyard.editCodeFile({ projectId, path, text, expectedHash: hash ?? (await read(path)).hash });
  await edit("src/crlf.txt", "one\nmore\ntwo\n");
  await edit("src/wide.txt", "twéé\n");
  await edit("src/old.txt", "thé\n");
  await edit("run.sh", "#!/bin/sh\ntrue\n");
  await expect(edit("src/old.txt", "語")).rejects.toMatchObject(refusal("file_not_text", /latin1/));
  expect(["src/crlf.txt", "src/wide.txt", "src/old.txt"].map(bytes)).toEqual([
    Buffer.from("one\r\nmore\r\ntwo\r\n"),
    utf16("twéé\r\n"),
    Buffer.from("thé\n", "latin1"),
  ]);
  expect(statSync(join(repo.path, "run.sh")).mode & 0o777).toBe(0o755);

  const { hash } = await read("run.sh");
  const [first, second] = await Promise.allSettled([edit("run.sh", "A", hash), edit("run.sh", "B", hash)]);
  expect((first.reason ?? second.reason).code).toBe("stale_file");
  expect(bytes("run.sh").toString()).toBe((first.value ?? second.value).text);
  chmodSync(join(repo.path, "src/crlf.txt"), 0o444);
  await expect(edit("src/crlf.txt", "")).rejects.toMatchObject(refusal("file_not_writable", /read-only/));
  expect(readdirSync(join(repo.path, "src"))).toHaveLength(4);

  box.at(box.root).sh("mv other gone");
  expect(await search({ text: "Total" })).toEqual([
    "repo:src/Cart [id].js:1",
    expect.stringMatching(/^other was not searched/),
  ]);
});
