// The wire formats of four model APIs: Anthropic Messages, OpenAI Responses, Chat Completions and Gemini.

/** Every answer reports the same. `output` includes `reasoning`, and only the Anthropic API reports `cacheWrite`. */
export const USAGE = { fresh: 100, cacheRead: 1000, cacheWrite: 10, output: 20, reasoning: 5 };
const PROMPT = USAGE.fresh + USAGE.cacheRead;

export function apiOf(path) {
  if (path.endsWith("/messages")) return "anthropic";
  if (path.endsWith("/responses")) return "responses";
  if (path.endsWith("/chat/completions")) return "chat";
  return /:(streamG|g)enerateContent$/.test(path) ? "gemini" : undefined;
}

/** The tools on offer, as `{ name, namespace, type, schema }`. */
export function toolsOf(body) {
  const flat = (t, namespace) =>
    t.functionDeclarations
      ? t.functionDeclarations.flatMap((x) => flat(x))
      : t.type === "namespace"
        ? t.tools.flatMap((x) => flat(x, t.name))
        : [
            {
              name: t.function?.name ?? t.name ?? t.type,
              namespace,
              type: t.type,
              schema: t.input_schema ?? t.parametersJsonSchema ?? t.parameters ?? t.function?.parameters,
            },
          ];
  const inline = Array.isArray(body.input) ? body.input.flatMap((i) => i.tools ?? []) : [];
  return [...(body.tools ?? []), ...inline].flatMap((t) => flat(t));
}

/** Turns a step into `{ text, call }`. A tool that is not on offer is called all the same, which tests a read-only mode. */
export function plan(step, api, tools) {
  const find = (re) => tools.find((t) => re.test(t.name));
  const call = (t, input) => ({ text: step.say, call: { name: t.name, namespace: t.namespace, input } });
  const codeMode = api === "responses" && tools.find((t) => t.name === "exec" && t.type === "custom");
  const codex = (name, input) =>
    !find(new RegExp(`^${name}$`)) && codeMode
      ? call(codeMode, `text(await tools.${name}(${JSON.stringify(input)}));`)
      : call(find(new RegExp(`^${name}$`)) ?? { name }, input);
  if (step.write) {
    const { path, content } = step.write;
    if (api === "responses") {
      const lines = content
        .replace(/\n$/, "")
        .split("\n")
        .map((l) => "+" + l)
        .join("\n");
      const patch = `*** Begin Patch\n*** Add File: ${path}\n${lines}\n*** End Patch\n`;
      return find(/^apply_patch$/) || codeMode
        ? codex("apply_patch", patch)
        : codex("exec_command", { cmd: `apply_patch <<'PATCH'\n${patch}PATCH` });
    }
    const t = find(/^(Write|write_file)$/) ?? { name: api === "gemini" ? "write_file" : "Write" };
    const key = (t.schema ? t.schema.properties?.path : api === "chat") ? "path" : "file_path";
    return call(t, { [key]: path, content });
  }
  if (step.shell)
    return api === "responses"
      ? codex("exec_command", { cmd: step.shell })
      : call({ name: api === "gemini" ? "run_shell_command" : "Bash" }, { command: step.shell });
  if (step.tool) {
    const t = find(new RegExp(step.tool));
    // Claude Code and Codex hold MCP tools back until they are searched for, but take a call by its full name.
    const { tool, namespace, input = {} } = step;
    const name = namespace && api === "anthropic" ? `${namespace}__${tool}` : tool;
    return !t && codeMode ? codex(tool, input) : call(t ?? { name, namespace }, input);
  }
  if (step.reply) {
    const t = find(/^StructuredOutput$/);
    return t ? call(t, step.reply) : { text: JSON.stringify(step.reply) };
  }
  return { text: step.text };
}

export function errorFor(kind, api) {
  if (typeof kind === "object") return kind;
  const status = { auth: 401, rate: 429, quota: 429, server: 500, bad: 400 }[kind];
  const message = {
    auth: "Invalid API key",
    rate: "Rate limit exceeded",
    quota: "Usage limit reached",
    server: "Internal server error",
    bad: "Bad request",
  }[kind];
  const headers = kind === "rate" ? { "retry-after": "1" } : {};
  const resets = Math.floor(Date.now() / 1000) + 3600;
  if (api === "anthropic") {
    const type = {
      401: "authentication_error",
      429: "rate_limit_error",
      500: "api_error",
      400: "invalid_request_error",
    }[status];
    if (kind === "quota")
      Object.assign(headers, {
        "retry-after": "3600",
        "anthropic-ratelimit-unified-status": "rejected",
        "anthropic-ratelimit-unified-reset": String(resets),
        "anthropic-ratelimit-unified-representative-claim": "five_hour",
      });
    return { status, headers, body: { type: "error", error: { type, message } } };
  }
  if (api === "gemini") {
    const name = { 401: "UNAUTHENTICATED", 429: "RESOURCE_EXHAUSTED", 500: "INTERNAL", 400: "INVALID_ARGUMENT" }[
      status
    ];
    const rpc = "type.googleapis.com/google.rpc.";
    const details =
      kind === "quota"
        ? [{ "@type": rpc + "QuotaFailure", violations: [{ quotaId: "GenerateRequestsPerDayPerProjectPerModel" }] }]
        : kind === "rate"
          ? [{ "@type": rpc + "RetryInfo", retryDelay: "1s" }]
          : undefined;
    return { status, headers, body: { error: { code: status, message, status: name, details } } };
  }
  const type = {
    auth: "invalid_api_key",
    rate: "rate_limit_exceeded",
    server: "server_error",
    bad: "invalid_request_error",
    quota: api === "responses" ? "usage_limit_reached" : "insufficient_quota",
  }[kind];
  return {
    status,
    headers,
    body: { error: { type, code: type, message, resets_at: kind === "quota" ? resets : undefined } },
  };
}

/** Each gives `events` for a streamed answer, and `whole` for a plain one. */
export const writers = {
  anthropic({ text, call }, id, body) {
    const content = [
      ...(text ? [{ type: "text", text }] : []),
      ...(call ? [{ type: "tool_use", id: `toolu_${id}`, name: call.name, input: call.input }] : []),
    ];
    const usage = {
      input_tokens: USAGE.fresh,
      cache_read_input_tokens: USAGE.cacheRead,
      cache_creation_input_tokens: USAGE.cacheWrite,
      output_tokens: USAGE.output,
    };
    const whole = {
      id: `msg_${id}`,
      type: "message",
      role: "assistant",
      model: body.model,
      content,
      stop_reason: call ? "tool_use" : "end_turn",
      stop_sequence: null,
      usage,
    };
    return {
      whole,
      events: [
        {
          type: "message_start",
          message: { ...whole, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } },
        },
        ...content.flatMap((b, index) => [
          {
            type: "content_block_start",
            index,
            content_block: b.type === "text" ? { ...b, text: "" } : { ...b, input: {} },
          },
          {
            type: "content_block_delta",
            index,
            delta:
              b.type === "text"
                ? { type: "text_delta", text: b.text }
                : { type: "input_json_delta", partial_json: JSON.stringify(b.input) },
          },
          { type: "content_block_stop", index },
        ]),
        {
          type: "message_delta",
          delta: { stop_reason: whole.stop_reason, stop_sequence: null },
          usage: { output_tokens: USAGE.output },
        },
        { type: "message_stop" },
      ],
    };
  },
  responses({ text, call }, id, body) {
    const output = text
      ? [
          {
            type: "message",
            id: `msg_${id}`,
            role: "assistant",
            status: "completed",
            content: [{ type: "output_text", text, annotations: [] }],
          },
        ]
      : [];
    if (call)
      output.push({
        id: `fc_${id}`,
        call_id: `call_${id}`,
        name: call.name,
        namespace: call.namespace,
        status: "completed",
        ...(typeof call.input === "string"
          ? { type: "custom_tool_call", input: call.input }
          : { type: "function_call", arguments: JSON.stringify(call.input) }),
      });
    const whole = {
      id: `resp_${id}`,
      object: "response",
      status: "completed",
      model: body.model,
      output,
      usage: {
        input_tokens: PROMPT,
        input_tokens_details: { cached_tokens: USAGE.cacheRead },
        output_tokens: USAGE.output,
        output_tokens_details: { reasoning_tokens: USAGE.reasoning },
        total_tokens: PROMPT + USAGE.output,
      },
    };
    return {
      whole,
      events: [
        { type: "response.created", response: { id: whole.id } },
        ...output.map((item, output_index) => ({ type: "response.output_item.done", output_index, item })),
        { type: "response.completed", response: whole },
      ],
    };
  },
  chat({ text, call }, id, body) {
    const message = {
      role: "assistant",
      content: text ?? null,
      tool_calls: call && [
        {
          index: 0,
          id: `call_${id}`,
          type: "function",
          function: { name: call.name, arguments: JSON.stringify(call.input) },
        },
      ],
    };
    const usage = {
      prompt_tokens: PROMPT,
      completion_tokens: USAGE.output,
      total_tokens: PROMPT + USAGE.output,
      prompt_tokens_details: { cached_tokens: USAGE.cacheRead },
      completion_tokens_details: { reasoning_tokens: USAGE.reasoning },
    };
    const finish_reason = call ? "tool_calls" : "stop";
    const head = { id: `chatcmpl_${id}`, object: "chat.completion.chunk", created: 0, model: body.model };
    return {
      whole: { ...head, object: "chat.completion", choices: [{ index: 0, message, finish_reason }], usage },
      events: [
        { ...head, choices: [{ index: 0, delta: message, finish_reason: null }] },
        { ...head, choices: [{ index: 0, delta: {}, finish_reason }], usage },
        "[DONE]",
      ],
    };
  },
  gemini({ text, call }, id) {
    const parts = [
      ...(text ? [{ text }] : []),
      ...(call ? [{ functionCall: { name: call.name, args: call.input } }] : []),
    ];
    const whole = {
      responseId: id,
      candidates: [{ index: 0, content: { role: "model", parts }, finishReason: "STOP" }],
      usageMetadata: {
        promptTokenCount: PROMPT,
        cachedContentTokenCount: USAGE.cacheRead,
        candidatesTokenCount: USAGE.output - USAGE.reasoning,
        thoughtsTokenCount: USAGE.reasoning,
        totalTokenCount: PROMPT + USAGE.output,
      },
    };
    return { whole, events: [whole] };
  },
};
