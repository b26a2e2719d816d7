import { refuse } from "../errors.ts";
import { clip } from "../text/clip.ts";
import { oneLine } from "../text/terminal.ts";
import { MAX_ATTACHMENT_BYTES } from "./attachment.ts";

const MAX_STEM_CHARACTERS = 100;

interface FileType {
  mediaType: string;
  /** The first is the usual one. */
  extensions: [string, ...string[]];
  holds: (content: Uint8Array) => boolean;
}

const begins = (signature: RegExp) => (content: Uint8Array) =>
  signature.test(String.fromCharCode(...content.subarray(0, 1024)));

/** In any encoding, because spreadsheets save in several. Only UTF-16 has zero bytes, and it begins with a mark. */
const isText = (content: Uint8Array) =>
  begins(/^(?:\xff\xfe|\xfe\xff)/)(content) || (!content.includes(0) && !begins(/^%PDF-/)(content));

const isWorkbook = (content: Uint8Array) =>
  begins(/^PK/)(content) && new TextDecoder().decode(content).includes("xl/workbook");

const types: FileType[] = [
  { mediaType: "image/jpeg", extensions: ["jpg", "jpeg"], holds: begins(/^\xff\xd8\xff/) },
  { mediaType: "image/png", extensions: ["png"], holds: begins(/^\x89PNG\r\n/) },
  { mediaType: "image/gif", extensions: ["gif"], holds: begins(/^GIF8[79]a/) },
  { mediaType: "image/webp", extensions: ["webp"], holds: begins(/^RIFF.{4}WEBP/s) },
  { mediaType: "application/pdf", extensions: ["pdf"], holds: begins(/%PDF-/) },
  { mediaType: "text/csv", extensions: ["csv"], holds: isText },
  { mediaType: "text/plain", extensions: ["txt", "md", "log", "tsv"], holds: isText },
  { mediaType: "application/sql", extensions: ["sql"], holds: isText },
  { mediaType: "application/json", extensions: ["json"], holds: isText },
  {
    mediaType: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    extensions: ["xlsx"],
    holds: isWorkbook,
  },
  { mediaType: "application/vnd.ms-excel", extensions: ["xls"], holds: begins(/^\xd0\xcf.\xe0\xa1\xb1/) },
];

export const attachmentExtensions = types.flatMap(({ extensions }) => extensions);

const isImage = ({ mediaType }: FileType) => mediaType.startsWith("image/");

/** Apart from the rest, so that a client can ask before it reads a file. */
export const refuseOversize = (name: string, bytes: number) =>
  bytes > MAX_ATTACHMENT_BYTES
    ? refuse("invalid_attachment", `${name} is larger than 10 MiB. Attach the part that matters.`)
    : undefined;

/** Name and content must agree. A picture that was saved under another picture's extension gets its own. */
export function judgeFile(givenName: string, content: Uint8Array) {
  const name = oneLine(givenName.split(/[/\\]/).at(-1) ?? "");
  const dot = name.lastIndexOf(".");
  const extension = dot < 0 ? "" : name.slice(dot + 1).toLowerCase();
  const invalid = (cause: string) => refuse("invalid_attachment", `${name || "A file without a name"} ${cause}`);

  const named = types.find(({ extensions }) => extensions.includes(extension));
  if (!named) return invalid(`cannot be attached. Save it as one of: ${attachmentExtensions.join(", ")}.`);
  if (content.length === 0) return invalid("is empty. Save it again, then attach it.");
  const found = (isImage(named) ? types.filter(isImage) : [named]).find(({ holds }) => holds(content));
  if (!found)
    return invalid(`does not hold what a .${extension} file does. Give it its true extension, or export it again.`);
  return (
    refuseOversize(name, content.length) ?? {
      name: `${clip(name.slice(0, dot), MAX_STEM_CHARACTERS)}.${found === named ? extension : found.extensions[0]}`,
      mediaType: found.mediaType,
    }
  );
}
