import { done, plan, review } from "./replies.ts";

/** A small shop whose checks really run, and what scripted agents do to it. */
export const shopFiles = {
  "package.json": '{ "name": "shop", "type": "module" }\n',
  "railyard.yaml": "checks:\n  - node --check src/cart.js\n  - node test/cart.test.js\n",
  "README.md": "# Shop\n\nThe cart and the checkout.\n",
  "src/cart.js": `import { taxFor } from "./tax.js";

/** All amounts are whole cents. */
export function subtotal(cart) {
  return cart.lines.reduce((sum, line) => sum + line.price * line.quantity, 0);
}

export function total(cart) {
  const net = subtotal(cart);
  return net + taxFor(net, cart.country);
}

export const isEmpty = (cart) => cart.lines.length === 0;
`,
  "src/tax.js": `const RATES = { DE: 0.19, FR: 0.2, US: 0 };

export const taxFor = (net, country) => Math.round(net * (RATES[country] ?? 0));
`,
  "test/cart.test.js": `import assert from "node:assert/strict";
import { test } from "node:test";
import { total } from "../src/cart.js";

const cart = (fields) => ({ country: "DE", lines: [{ price: 1000, quantity: 2 }], ...fields });

test("adds tax to the subtotal", () => {
  assert.equal(total(cart()), 2380);
});
`,
};

const discounts = (amount) => `const CODES = new Map([
  ["WELCOME10", { percent: 10 }],
  ["FIFTY", { cents: 5000 }],
]);

/** An unknown code is worth nothing: the checkout says so, and the cart stays valid. */
export function discountFor(net, code = "") {
  const { percent = 0, cents = 0 } = CODES.get(code.trim().toUpperCase()) ?? {};
  return ${amount};
}
`;

const discountWork = {
  "src/discounts.js": discounts("Math.round((net * percent) / 100) + cents"),
  "src/cart.js": shopFiles["src/cart.js"]
    .replace("import { taxFor", 'import { discountFor } from "./discounts.js";\nimport { taxFor')
    .replace(
      "  const net = subtotal(cart);",
      "  const listed = subtotal(cart);\n  const net = listed - discountFor(listed, cart.code);",
    ),
  "test/cart.test.js": `${shopFiles["test/cart.test.js"]}
test("takes a discount off before tax", () => {
  assert.equal(total(cart({ code: "welcome10" })), 2142);
});

test("never goes below zero", () => {
  assert.equal(total(cart({ code: "FIFTY" })), 0);
});
`,
};

const shipping = (threshold, fields) => ({
  files: {
    "src/shipping.js": `export const shippingFor = (net) => (net ${threshold} 5000 ? 0 : 490);\n`,
    "test/cart.test.js": `${shopFiles["test/cart.test.js"]}
test("ships free from fifty euros", async () => {
  const { shippingFor } = await import("../src/shipping.js");
  assert.equal(shippingFor(${fields.tested}), 0);
});
`,
  },
  text: fields.text,
});

/** The turns of three developers: one is right, one is nearly right, and one fails its own test. */
export const shippingTurns = {
  claude: shipping(">", { tested: 6000, text: "Added shippingFor, which is free above €50." }),
  codex: shipping(">=", { tested: 5000, text: "Shipping is €4.90, and free from €50 on. The boundary is tested." }),
  gemini: shipping("<", { tested: 6000, text: "Added free shipping." }),
};

export const discountSpec = {
  title: "Apply discount codes at checkout",
  priority: "high",
  labels: ["checkout"],
  description:
    "Marketing wants codes for the winter campaign. A code is either a **percentage** or a **fixed amount**.\n\nKeep amounts in whole cents, as `src/cart.js` does.",
  criteria: [
    { text: "A valid code lowers the total before tax is added." },
    { text: "Codes match in any letter case." },
    { text: "A discount never makes the total negative." },
  ],
};

export const discountScript = {
  architect: [
    {
      text: "I'll read how the cart adds up its total first.",
      shell: "cat src/cart.js",
      reply: plan({
        summary: "Look codes up in a new `discounts.js`, and take the discount off in `total` before tax.",
        design: "One pure function, `discountFor(net, code)`. `total` is its only caller.",
        tasks: ["Add `src/discounts.js`", "Use it in `total`", "Cover each criterion in `test/cart.test.js`"],
      }),
    },
  ],
  developer: [{ files: discountWork, reply: done("Added `discountFor`, applied it before tax, and wrote two tests.") }],
  fixer: [
    {
      files: { "src/discounts.js": discounts("Math.min(net, Math.round((net * percent) / 100) + cents)") },
      reply: done("A fixed amount could exceed the subtotal. It is now capped."),
    },
  ],
  reviewer: [
    {
      reply: review({
        summary: "Small and well tested. Tax is worked out on the discounted amount, as the spec asks.",
        score: 91,
        acceptance: [
          {
            criterionId: "AC1",
            status: "met",
            evidence: "src/cart.js:11, and the test “takes a discount off before tax”",
          },
          {
            criterionId: "AC2",
            status: "met",
            evidence: "src/discounts.js:8 upper-cases the code, and the test passes welcome10",
          },
          { criterionId: "AC3", status: "met", evidence: "src/discounts.js:9, and the test “never goes below zero”" },
        ],
      }),
    },
  ],
};

export const backlog = [
  ["Refund part of an order", "critical", ["payments"]],
  ["Show delivery dates on the product page", "high", ["catalogue"]],
  ["Let guests check out without an account", "high", ["checkout"]],
  ["Limit each discount code to one use for each customer", "medium", ["checkout"]],
  ["Send a receipt by email", "medium", ["email"]],
  ["Remember the cart across devices", "medium", ["cart", "accounts"]],
  ["Warn when an item in the cart goes out of stock", "medium", ["cart"]],
  ["Export orders as CSV", "low", ["admin"]],
  ["Sort search results by price", "low", ["catalogue"]],
  ["Replace the date library with Intl", "low", ["chore"]],
].map(([title, priority, labels]) => ({ title, priority, labels }));

export const merged = [
  "Round tax to whole cents",
  "Add a sitemap",
  "Validate postcodes by country",
  "Cache the category tree",
  "Show stock levels to admins",
  "Log failed payments",
  "Add alt text to product images",
  "Paginate order history",
  "Retry the payment webhook",
  "Trim spaces from email addresses",
  "Show prices with tax included",
  "Add a health endpoint",
];
