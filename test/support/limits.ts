import { expect } from "vitest";

export const MIB = 1024 * 1024;
export const text = (length) => "x".repeat(length);
export const many = (length, make) => Array.from({ length }, (_, index) => make(index + 1));

/** A cause, and then a remedy. */
export const TWO_SENTENCES = /[.;] [A-Z].{5}/;

/** `make` is given the limit, which must pass, and then one more. */
export async function holds(limit, make, code, words = limit.toLocaleString("en")) {
  await make(limit);
  const refusal = await make(limit + 1).then(
    () => undefined,
    (error) => error,
  );
  expect(refusal).toMatchObject({ code, message: expect.stringContaining(words) });
  expect(refusal.message).toMatch(TWO_SENTENCES);
}

/** For a count of things that are added one by one. */
export async function fills(limit, add, code) {
  for (let number = 1; number < limit; number++) await add(number);
  await holds(limit, add, code);
}
