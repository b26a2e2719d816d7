import { join } from "node:path";
import { expect, it } from "vitest";
import { browserFor, DESKTOP, PHONE, settled } from "../support/browser.ts";
import { showcase } from "../support/showcase.ts";
import { tourOf } from "../support/tour.ts";

/** With a folder, it takes every screen at both sizes. Without one, it takes the README's two. */
const { SCREENSHOTS: folder, SCREENS: only = "" } = process.env;

it("takes the screenshots", async () => {
  const scene = await showcase();
  const browser = await browserFor(scene, { deviceScaleFactor: folder ? 1 : 2, reducedMotion: "reduce" });
  const page = await browser.signIn();
  const stops = tourOf(scene).filter(({ name }) =>
    folder ? new RegExp(only).test(name) : name === "board" || name === "review",
  );
  for (const { name, path, act } of stops) {
    await page.setViewportSize(folder || name === "board" ? DESKTOP : { ...DESKTOP, height: 1040 });
    await page.emulateMedia({ colorScheme: !folder && name === "review" ? "dark" : "light" });
    await page.goto(path);
    await settled(page);
    await act?.(page);
    await settled(page);
    await page.screenshot({ path: folder ? join(folder, `${name}.png`) : `docs/images/${name}.png` });
    if (!folder) continue;
    await page.setViewportSize(PHONE);
    await page.emulateMedia({ colorScheme: "dark" });
    await page.screenshot({ path: join(folder, `${name}-phone.png`) });
  }
  expect(stops.length).toBeGreaterThan(0);
});
