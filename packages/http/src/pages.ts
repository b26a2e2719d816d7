import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { Context, Handler } from "hono";
import { getMimeType } from "hono/utils/mime";

const TEXT = /^text\/|json|xml|javascript/;
const ABSENT = ["ENOENT", "ENOTDIR", "EISDIR", "ENAMETOOLONG"];
const compress = promisify(gzip);

const acceptsGzip = (header = "") =>
  header.split(",").some((coding) => /^\s*gzip\s*(?!;\s*q=0(\.0*)?\s*$)(;|$)/i.test(coding));

/** No name may start with a dot, which also keeps the path inside the folder. */
async function read(folder: string, path: string) {
  if (/\/\.|[\\\0]/.test(path)) return undefined;
  return readFile(join(folder, path)).catch((error: NodeJS.ErrnoException) => {
    if (ABSENT.includes(error.code ?? "")) return undefined;
    throw error;
  });
}

async function send(context: Context, path: string, content: Buffer, caching: string) {
  const type = getMimeType(path) ?? "application/octet-stream";
  const packed = TEXT.test(type) && acceptsGzip(context.req.header("accept-encoding"));
  const body = new Uint8Array(packed ? await compress(content) : content);
  return context.body(body, 200, {
    "content-type": type,
    "content-length": String(body.length),
    "cache-control": caching,
    vary: "accept-encoding",
    ...(packed && { "content-encoding": "gzip" }),
  });
}

/** The web app's files. It has its own router, so an address that is no file gets its page. */
export const pages =
  (folder: string): Handler =>
  async (context) => {
    const { path } = context.req;
    const isHashed = path.startsWith("/assets/");
    const file = await read(folder, path);
    if (file) return send(context, path, file, isHashed ? "public, max-age=31536000, immutable" : "no-cache");
    if (isHashed) return context.text("There is no such file. If Railyard has been upgraded, reload the page.\n", 404);
    const page = await read(folder, "/index.html");
    if (page) return send(context, "/index.html", page, "no-cache");
    return context.text(
      "The web app is missing: the folder `ui` beside Railyard's bundle has no index.html. Install Railyard again, " +
        "or in a clone delete `dist` and run `npm start`. The API and the command line work without it.\n",
      503,
    );
  };
