import { browserFor, builtServer, user } from "./browser.ts";
import { scratch } from "./scratch.ts";
import { drive } from "./yard.ts";

/** The built server with one project, and a browser that is signed in. */
export async function web({ files, tools, browser: options } = {}) {
  const box = scratch({ tools });
  const repo = box.repository(files);
  const server = await builtServer(box);
  const [project, browser] = await Promise.all([drive(server.api, repo), browserFor(server, options)]);
  const page = await browser.signIn();
  return { box, repo, server, api: server.api, browser, page, you: user(page), ...project };
}

/** The texts of the log's lines that match, as the page shows them. */
export const loggedOn = async (page, pattern) =>
  (await page.getByRole("log").locator(".log-text").allTextContents()).filter((text) => pattern.test(text));
