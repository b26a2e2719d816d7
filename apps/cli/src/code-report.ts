import { type Chapter, type CodeMatch, oneLine, plainText } from "@railyard/core/api";
import { colours, table } from "./output.ts";

const OUTCOMES: Record<Chapter["outcome"], string> = {
  merged: "merged",
  left_out: "may be left out",
  undecided: "not merged yet",
  discarded: "discarded",
  failed: "run failed",
  cancelled: "run cancelled",
};

export const pathText = (path: string) => plainText(path).replace(/[\n\t]/g, " ");

type Placed = Pick<CodeMatch, "repositoryName" | "path">;
const named = ({ repositoryName, path }: Placed, several: boolean) =>
  pathText(several ? `${repositoryName}:${path}` : path);

function changeText({ status, oldPath, path, binary, added, removed }: Chapter, asked: string) {
  const what =
    status === "renamed"
      ? `renamed ${path === asked ? `from ${oldPath}` : `to ${path}`}`
      : path === asked
        ? status
        : `${status} as ${path}`;
  return pathText(`${what} ${binary ? "(binary)" : `+${added} -${removed}`}`);
}

function taskText({ specs, kind, title }: Chapter) {
  const numbers = specs.map(({ id }) => `#${id} `).join("");
  return oneLine(numbers + { work: title, revision: `Revision: ${title}`, update: `Update: ${title}` }[kind]);
}

const row = (chapter: Chapter, asked: string) => [
  chapter.at.slice(0, 10),
  chapter.runId,
  OUTCOMES[chapter.outcome],
  changeText(chapter, asked),
  taskText(chapter),
];
const HEAD = ["DAY (UTC)", "RUN", "OUTCOME", "CHANGE", "SPEC"];

export const storyReport = (chapters: readonly Chapter[], path: string) =>
  table([HEAD, ...chapters.map((chapter) => row(chapter, path))]);

export const changedReport = (files: readonly Chapter[], several: boolean) =>
  table([["FILE", ...HEAD], ...files.map((file) => [named(file, several), ...row(file, file.path)])]);

export const matchesReport = (files: readonly CodeMatch[], several: boolean) =>
  files
    .flatMap((file) =>
      file.lines.length === 0
        ? named(file, several)
        : file.lines.map(({ line, text }) => `${colours.dim(`${named(file, several)}:${line}:`)} ${plainText(text)}`),
    )
    .join("\n");
