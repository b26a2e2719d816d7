// One or two samples of each format that has no recordings, with made-up contents.

export const SPECS = [
  "# Fix the login\n\nUsers are *logged out*, see [the log](https://example.test/a) needle.\n\n> Since `2.1`\n\n```js\nlogin();\n```\n\n| A | B |\n| - | - |\n| 1 | 2 |\n\n## Acceptance criteria\n\n- [ ] Sessions last a day\n  - also on mobile\n- **AC7:** Logout works\n\n## Out of scope\n\n1. Passkeys\n",
  "---\nid: 7\ntitle: Fix #12\nstatus: todo\npriority: high\nlabels: [bug, auth]\nneeds: #1, #2\nparent: 3\norder: 2\ncriteria: [One, { text: Two }]\naddenda: []\nimported: { Points: 3 }\nowner: me\n---\nWhy.\n\n**Acceptance criteria**\n• Three\n",
  '---\ntitle: "Kept"\ncriteria: [{"id":"AC1","text":"One"}]\nverbatim: true\n---\nAs it is.\n',
];

export const SHEETS = [
  'Backlog\n\nID;Task;Notes;Tags;Depends on;Blocks;Created;Acceptance criteria\n1;Cart;"Two\nlines";a, b;;2;2026-01-31;"- One\n- Two"\n#2;Pay;;[1];1;;3/4/26;\n;Total;;;;;;\n',
  'ID,Title,Labels,Needs,Order,Needs review,Addenda,Imported: Points\n1,\'=Cart,"[""a, b""]",,1,yes,"[{""kind"":""constraint""}]",3\n2,Pay,[],#1,,,[],\n',
];

export const BACKLOG = JSON.stringify({
  railyardSpecs: 1,
  specs: [
    { id: 1, title: "Cart", description: "Why.", criteria: [{ id: "AC1", text: "One" }], labels: ["a"], addenda: [] },
    { id: 2, title: "Pay", status: "done", needs: [1], parent: null, order: 1, fields: { Points: 3 } },
  ],
});

export const CHANGE =
  "# Change: Add a cart\n\n## Why\n\nPeople buy more.\n\n- [x] 1. Store\n- [ ] 2. Show\n\n## ADDED Requirements\n\n### Requirement: Cart\n\n```md\n# No heading\n```\n\n#### Scenario: Empty\n\n- **WHEN** it is empty\n- **THEN** it costs nothing\n";

export const LOOP = `id: lint
limits: { maxIterations: 3 }
steps:
  - { id: start, kind: start }
  - id: lint
    kind: shell
    maxVisits: 3
    config: &lint
      run: eslint {{run.changedFiles}}
      timeoutMinutes: 5
  - id: again
    kind: shell
    config:
      <<: *lint
  - id: done
    kind: end
    config: { outcome: success }
edges:
  - { from: start, on: ready, to: lint }
  - { from: lint, on: passed, to: done }
  - { from: lint, on: failed, to: again }
  - { from: again, on: passed, to: done }
  - { from: again, on: failed, to: lint }
`;

export const SHELL_LINES = [
  `title={{spec.title}}; echo "$(basename {{run.branch}})" '{{const:A}}' \\{{ | tee out # {{steps.a.output}}`,
  `timeout 5s sh -c 'echo "$1"' sh {{spec.id}} | sudo -E /bin/cat`,
];

export const SETTINGS =
  "setup: npm ci\nchecks:\n  - npm test # all\n  - run: npm run lint\n    cwd: web\n    timeoutMinutes: 5\nmax_attempts: '3'\nwriteScope: [src/**]\n";

export const AGENTS = [
  "---\nname: Code Reviewer\ndescription: Use it when: a change is done\\n<example>a</example>\ntools: Read, Grep\n---\nBe strict.\n",
  "---\nname: tester\ndescription: |\n  Writes tests\nmodel: opus\n---\nTest it.\n",
];

const lines = (...values) => values.map((value) => `${JSON.stringify(value)}\n`).join("");

export const JOURNALS = [
  lines(
    {
      type: "token_usage_record",
      timestamp: "2026-01-01T00:00:00Z",
      payload: { response_id: "a", model: "m", usage: { input_tokens: 9, cached_input_tokens: 2, output_tokens: 1 } },
    },
    {
      type: "event_msg",
      timestamp: "2026-01-01T00:00:01Z",
      payload: { rate_limits: { primary: { used_percent: 91, window_minutes: 300, resets_at: 1_800_000_000 } } },
    },
  ),
  lines({ id: "a", type: "gemini", model: "m", tokens: { input: 9, cached: 2, output: 1, total: 10 } }),
  lines({ type: "llm.request", model: "m" }, { type: "usage.record", time: 1, usage: { inputOther: 7, output: 1 } }),
];

const events = (...values) => values.map((value) => `data: ${JSON.stringify(value)}\n\n`).join("");

export const COMPLETIONS = [
  `${events(
    { model: "m", choices: [{ delta: { content: "Hé" } }] },
    { choices: [{ delta: { tool_calls: [{ index: 0, id: "a", function: { name: "Read", arguments: '{"pa' } }] } }] },
    {
      choices: [{ delta: { tool_calls: [{ index: 0, function: { arguments: 'th":"a"}' } }] }, finish_reason: "stop" }],
    },
    { choices: [], usage: { prompt_tokens: 30, completion_tokens: 7, prompt_tokens_details: { cached_tokens: 20 } } },
  )}data: [DONE]\n\n`,
  events({ error: { message: "The context is too long", type: "invalid_request_error", code: 400 } }),
];

export const REPLIES = [
  'I used {braces}.\n\n```json\n{"verdict": "pass", "score": 90, "findings": [{"text": "a \\"}\\" b"}]}\n```\n',
  "I cannot go on.\nLOOP_BLOCKED: Which database?\n",
];

export const NOTICES = [
  "You've hit your limit · resets Jan 3, 2027 at 3:30pm (Europe/Berlin)",
  "Rate limit reached. Please try again in 1h 2m and 3.5s",
  "Claude AI usage limit reached|1800000000",
  "Quota exceeded, resets at 2027-01-01T00:00:00Z",
];

export const FAILURES = [
  "not ok 1 - cart (12 ms)\n  AssertionError at /tmp/a1b2c3d4e5/a.ts:3:4, pid 77, 2026-01-01T10:00:00Z\n",
  "mkdir: cannot create directory '/opt/a b': Read-only file system\nconnect ENOENT /run/docker.sock\n",
];

export const PATCH = `diff --git a/old "b/n\\303\\251w"
similarity index 90%
rename from old
rename to "n\\303\\251w"
index 1111111..2222222 100755
--- a/old
+++ "b/n\\303\\251w"
@@ -1,2 +1,2 @@ heading
 one
-two
+three
\\ No newline at end of file
diff --git a/a.png b/a.png
new file mode 100644
index 0000000..3333333
Binary files /dev/null and b/a.png differ
`;

const random = "aB3dE5gH7jK9mN1pQ2sT4vW6yZ8bC0eF2hJ4";

export const SECRETS = [
  `export GITHUB_TOKEN=ghp_${random}`,
  `DATABASE_URL="postgres://shop:${random}@db.shop.io/shop"`,
  `{"api_key": "${random}", "headers": "Authorization: Bearer ${random}"}`,
  `KEY="-----BEGIN ${"PRIVATE"} KEY-----\\n${random}${random}\\n-----END PRIVATE KEY-----"`,
].join("\n");

export const JS_TESTS = `describe("cart", () => {
  it.each([1, 2])("adds %i", async (n) => {
    // A comment
    if (n) expect(add(n, \`a\`)).toEqual({ total: 3 });
    await expect(pay(/a[/]/)).rejects.toThrow("no");
  });
  test.skip('is empty', () => assert.ok(empty()));
});
`;

export const PYTHON_TESTS = `@pytest.mark.parametrize("n", [1, 2])
def test_adds(n):
    """Adds."""
    if n:
        assert add(n) == 3  # why

@unittest.skip("later")
class TestCart:
    async def test_empty(self):
        self.assertEqual(total([]), 0)
`;

export const GO_TESTS =
  'func TestAdds(t *testing.T) {\n\tfor _, n := range []int{1, 2} {\n\t\tif add(n) != 3 {\n\t\t\tt.Fatalf("got %d", n)\n\t\t\treturn\n\t\t}\n\t}\n}\n';

export const RUST_TESTS =
  "#[cfg(test)]\nmod tests {\n    #[test]\n    #[ignore]\n    fn adds<'a>() {\n        assert_eq!(add('a'), r#\"b\"#);\n    }\n}\n";

export const MANIFESTS = [
  '{"packageManager": "pnpm@10.0.0", "scripts": {"test": "sh test.sh && npm run lint", "lint": "eslint ."}, "jest": {}}',
  ".PHONY: test\ntest: lint\n\t./scripts/test.sh\nlint:\n\truff .\n",
  '[project]\nname = "a"\n[project.optional-dependencies]\ntest = ["pytest"]\n[tool.pytest.ini_options]\naddopts = "-q"\n',
  "@pytest.fixture(autouse=True)\ndef reset():\n    pass\n",
];

export const WIKI =
  "h2. Why\n\nIt is *slow*, see {{pay()}} and [the guide|https://example.test/a].\n\n* One\n*# Two\n\n||A||B||\n|1|[a|https://b.test]|\n\n{code:js}\npay();\n{code}\n{quote}\nbq. {color:red}Said{color}\n{quote}\n----\n(railyard_a1)";

const node = (type, content, attrs) => ({ type, attrs, content });
const words = (text, ...marks) => ({ type: "text", text, marks });
const paragraph = node("paragraph", [
  words("a", { type: "strong" }, { type: "link", attrs: { href: "https://b.test" } }),
]);

export const DOCUMENT = JSON.stringify(
  node("doc", [
    node("heading", [words("Why")], { level: 2 }),
    node("orderedList", [node("listItem", [paragraph])], { order: 3 }),
    node("codeBlock", [words("pay();")], { language: "js" }),
    node("table", [node("tableRow", [node("tableHeader", [paragraph])])]),
    node("panel", [node("date", [], { timestamp: "1800000000000" }), node("mention", [], { text: "@a" })]),
  ]),
);

const update = (sessionUpdate, fields) => ({ sessionId: "s", update: { sessionUpdate, ...fields } });

/** The parameters of a turn's notifications, and then its response, one to a line. */
export const ACP_TURN = [
  update("agent_message_chunk", { content: words("I will look.") }),
  update("tool_call", { toolCallId: "t", title: "Read a.ts", kind: "read", status: "pending" }),
  update("tool_call_update", { toolCallId: "t", status: "completed", content: [{ content: words("pay();") }] }),
  {
    usage: { totalTokens: 190, inputTokens: 100, outputTokens: 20, thoughtTokens: 10, cachedReadTokens: 60 },
    _meta: { quota: { model_usage: [{ model: "a", token_count: { input_tokens: 100 } }] } },
  },
]
  .map((message) => JSON.stringify(message))
  .join("\n");
