import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const files = readdirSync(folder).filter((file) => /^(licen[sc]e|notice|copying)/i.test(file));
  const texts = files.map((file) => readFileSync(join(folder, file), "utf8").trim());
  if (texts.length > 0) return `## ${name} ${version} (${license})\n\n${texts.join("\n\n")}`;
  // A package that ships no licence file gets the standard text that its manifest names.
  const standard = readFileSync(new URL(`licences/${license}.txt`, import.meta.url), "utf8").trim();
  return `## ${name} ${version} (${license})\n\n${standard}`;
}

/** A bundler plugin that writes the licence of every package whose code is in any of the bundles that it is given to. */
export function notices() {
  const folders = new Set();
  return {
    name: "notices",
    writeBundle({ dir }, bundle) {
      const modules = Object.values(bundle).flatMap((chunk) => chunk.moduleIds ?? []);
      for (const folder of modules.flatMap((id) => /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(id) ?? []))
        folders.add(folder);
      const sections = [...folders].map(noticeOf).toSorted((a, b) => a.localeCompare(b));
      const text = `# Third-party notices\n\nRailyard's bundle includes code from these packages.\n\n${sections.join("\n\n")}\n`;
      writeFileSync(join(dir, "THIRD-PARTY-NOTICES.md"), text);
    },
  };
}
