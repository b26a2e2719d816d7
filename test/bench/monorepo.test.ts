import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { writeFiles } from "../support/scratch.ts";
import { inTurns, manyFiles, median, millisecondsOf, report } from "./measure.ts";
import { served, shell } from "./served.ts";

const [PACKAGES, FILES_EACH, LIBRARIES_EACH, LIBRARY_FILES, ROUNDS] = [30, 90, 10, 30, 7];
const INSTALL = "pnpm install --frozen-lockfile";
const manifest = (name, more) => JSON.stringify({ name, version: "1.0.0", ...more });

/** Each package depends on the one before it, and on libraries that lie in tarballs, so that no registry is needed. */
function monorepo(box, repo) {
  symlinkSync(process.env.BENCH_PNPM, join(box.bin, "pnpm"));
  for (let number = 0; number < PACKAGES; number++) {
    const dependencies = number > 0 ? { [`part-${number - 1}`]: "workspace:*" } : {};
    for (let index = 0; index < LIBRARIES_EACH; index++) {
      const name = `library-${number}-${index}`;
      const folder = box.at(box.file(`libraries/${name}`));
      folder.write({ "package/package.json": manifest(name), ...manyFiles(LIBRARY_FILES, `package/${name}`) });
      folder.sh(`mkdir -p ${repo.path}/vendor; tar czf ${repo.path}/vendor/${name}.tgz package`);
      dependencies[name] = `file:../../vendor/${name}.tgz`;
    }
    const part = `packages/part-${number}`;
    writeFiles(repo.path, {
      [`${part}/package.json`]: manifest(`part-${number}`, { dependencies }),
      ...manyFiles(FILES_EACH - 1, `${part}/src`),
    });
  }
  repo.write({
    "package.json": manifest("root"),
    "pnpm-workspace.yaml": "packages: [packages/*]\nupdateNotifier: false\n",
    ".gitignore": "node_modules\n",
  });
  repo.sh("pnpm install --offline");
  repo.commit({});
}

it("a pnpm monorepo of 3,000 files", async () => {
  const y = await served({ tools: ["tar", "gzip", "du"], prepare: monorepo });
  await y.configure({ setup: [INSTALL] });
  // What is linked from pnpm's store takes no more room, so the store is counted in both readings.
  async function kibibytes() {
    await shell(y.box, y.box.root, "du -sk . >used");
    return Number.parseInt(readFileSync(y.box.file("used"), "utf8"));
  }
  async function cost(work) {
    const before = await kibibytes();
    return { ms: await work(), disk: ((await kibibytes()) - before) / 1024 };
  }

  const whole = [];
  const results = await inTurns(ROUNDS, {
    floor: (round) =>
      cost(() =>
        millisecondsOf(() =>
          shell(
            y.box,
            y.repo.path,
            `git worktree add -q -b bare-${round} ../bare-${round}; cd ../bare-${round}; ${INSTALL}`,
          ),
        ),
      ),
    railyard: (round) =>
      cost(async () => {
        const began = Date.now();
        const agent = "test -d packages/part-1/node_modules/library-1-0 && echo $PWD >made.txt";
        const { status, message, steps } = await y.run({ agent, specs: [`Task ${round}`] });
        expect({ status, message }).toMatchObject({ status: "succeeded" });
        whole.push(Date.now() - began);
        return Date.parse(steps[0].endedAt) - Date.parse(steps[0].startedAt);
      }),
  });
  for (const [what, field, unit] of [
    ["time", "ms", "ms"],
    ["disk", "disk", "MiB"],
  ]) {
    const [floor, railyard] = [results.floor, results.railyard].map((all) => median(all.map((one) => one[field])));
    report(`Monorepo: ${what} of a bare worktree and install`, floor, unit);
    report(`Monorepo: ${what} of Railyard's`, railyard, unit);
    report(`Monorepo: ${what}`, railyard / floor, "× floor", { atMost: 1.2 });
  }
  report("Monorepo: the whole run, from launch to verified commit", median(whole), "ms");
});
