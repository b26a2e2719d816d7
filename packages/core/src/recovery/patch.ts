import { refuse } from "../errors.ts";
import { sha256Of } from "../text/digest.ts";
import { refusePath } from "./paths.ts";
import type { RepairEnding } from "./repair.ts";
import type { RequestFor } from "./request.ts";
import type { Scene } from "./scene.ts";

const MAX_PATCHED_BYTES = 128 * 1024;

const blocked = (message: string) => refuse("runtime_recovery_blocked", message);

/** Works out the file's new text, and changes nothing. Rejects with a refusal if the patch does not fit. */
export async function preparePatch({ workspace }: Scene, request: RequestFor<"patch">) {
  const { path, expectedHash, oldText, newText } = request;
  const refusal = refusePath(path, "patch");
  if (refusal) throw refusal;
  const { text, hash, bytes } = await workspace.scoped.read(path);
  if (hash !== expectedHash) throw blocked(`${path} no longer has that hash. Read it again.`);
  const at = text.indexOf(oldText);
  if (at < 0) {
    const endings = text.includes(oldText.replaceAll("\n", "\r\n")) ? " The file's lines end in CR LF." : "";
    throw blocked(`The old text is not in ${path}.${endings} Copy it exactly.`);
  }
  if (text.includes(oldText, at + 1)) throw blocked(`The old text is in ${path} more than once. Give more of it.`);
  const patched = text.slice(0, at) + newText + text.slice(at + oldText.length);
  if (Math.max(bytes, new TextEncoder().encode(patched).length) > MAX_PATCHED_BYTES)
    throw blocked(`${path} is, or would be, larger than 128 KiB. Edit it yourself in ${workspace.path}.`);
  if (/[\0\p{Cs}]/u.test(patched))
    throw blocked(`The patch would leave something other than text in ${path}. Correct it.`);

  return {
    subject: { action: "patch" as const, path, intendedHash: sha256Of(patched) },
    async act(): Promise<RepairEnding> {
      await workspace.scoped.replace(path, expectedHash, patched);
      return { status: "applied", output: `Patched ${path}.` };
    },
  };
}
