import { expect, it } from "vitest";
import { accessibilityFaults, browserFor, DESKTOP, PHONE, settled } from "../support/browser.ts";
import { showcase } from "../support/showcase.ts";
import { tourOf } from "../support/tour.ts";

const isPushedSideways = () =>
  [document.documentElement, document.getElementById("content")].some((box) => box.scrollWidth > box.clientWidth);

it("has no serious accessibility fault on any page in either theme, and fits a phone", async () => {
  const scene = await showcase({ history: 2 });
  const page = await (await browserFor(scene)).signIn();
  const faults = [];
  for (const { name, path, act } of tourOf(scene)) {
    await page.setViewportSize(DESKTOP);
    await page.goto(path);
    await settled(page);
    await act?.(page);
    await settled(page);
    faults.push(...(await accessibilityFaults(page)).map((fault) => `${name}: ${fault}`));
    await page.setViewportSize(PHONE);
    if (await page.evaluate(isPushedSideways)) faults.push(`${name} is wider than a phone`);
    if (["inbox", "run", "review"].includes(name))
      faults.push(...(await accessibilityFaults(page)).map((fault) => `${name} on a phone: ${fault}`));
  }
  expect(faults).toEqual([]);
}, 400_000);
