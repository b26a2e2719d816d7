import { clip } from "./text/clip.ts";

/** Every error code that an operation can answer with, and its HTTP status. */
export const errorStatus = {
  invalid_request: 400,
  invalid_spec: 400,
  invalid_settings: 400,
  invalid_base_branch: 400,
  invalid_model: 400,
  invalid_resume_request: 400,
  invalid_recovery_request: 400,
  invalid_plugin: 400,
  invalid_connection: 400,
  invalid_profile: 400,
  invalid_agent: 400,
  invalid_attachment: 400,
  invalid_import: 400,
  invalid_name: 400,
  invalid_path: 400,
  reserved_name: 400,
  missing_value: 400,
  spec_required: 400,
  loop_takes_no_spec: 400,
  answer_required: 400,
  unknown_provider: 400,
  not_a_repository: 400,
  no_commits: 400,
  rail_empty: 400,
  rail_limit_reached: 400,
  cannot_delete_last_rail: 400,
  rail_ticket_cap_exceeded: 400,
  repository_scope_incomplete: 400,
  several_repositories_unsupported: 400,
  cost_cap_unsupported: 400,
  invalid_target_pr: 400,
  follow_up_requires_target: 400,
  revision_note_required: 400,
  revision_loop_requires_revision: 400,
  unauthorized: 401,
  invalid_sign_in_link: 401,
  forbidden_host: 403,
  forbidden_origin: 403,
  tier_required: 403,
  person_required: 403,
  mission_required: 403,
  worker_required: 403,
  file_withheld: 403,
  not_found: 404,
  project_not_found: 404,
  repository_not_found: 404,
  spec_not_found: 404,
  addendum_not_found: 404,
  attachment_not_found: 404,
  writing_not_found: 404,
  blueprint_not_found: 404,
  rail_not_found: 404,
  loop_not_found: 404,
  constant_not_found: 404,
  mission_not_found: 404,
  reference_not_found: 404,
  delivery_not_found: 404,
  autopilot_not_found: 404,
  runtime_run_not_found: 404,
  terminal_not_found: 404,
  evidence_not_found: 404,
  file_not_found: 404,
  change_not_found: 404,
  commit_not_found: 404,
  receipt_not_found: 404,
  plugin_not_found: 404,
  call_not_found: 404,
  connection_not_found: 404,
  no_tracker: 404,
  profile_not_found: 404,
  agent_not_found: 404,
  mcp_server_not_found: 404,
  token_not_found: 404,
  worker_not_found: 404,
  target_pr_not_found: 404,
  loop_read_only: 409,
  loop_not_published: 409,
  constant_in_use: 409,
  repository_in_use: 409,
  stale_decision: 409,
  operation_in_progress: 409,
  merge_local_blocked: 409,
  head_unverified: 409,
  checkout_not_deliverable: 409,
  invalid_revision_target: 409,
  pr_delivery_generation_conflict: 409,
  delivery_repository_scope_changed: 409,
  partial_delivery_already_integrated: 409,
  already_up_to_date: 409,
  already_decided: 409,
  dependency_cycle: 409,
  autopilot_running: 409,
  autopilot_ended: 409,
  autopilot_empty: 409,
  autopilot_too_large: 409,
  mission_busy: 409,
  target_pr_not_open: 409,
  target_pr_fork: 409,
  target_pr_invalid: 409,
  target_pr_unfetchable: 409,
  addendum_in_flight: 409,
  addendum_applied: 409,
  attachment_in_use: 409,
  spec_is_draft: 409,
  spec_split: 409,
  spec_not_split: 409,
  split_has_work: 409,
  nothing_proposed: 409,
  blueprint_not_ready: 409,
  blueprint_settled: 409,
  folder_unusable: 409,
  not_restorable: 409,
  secret_found: 409,
  no_remote: 409,
  no_forge: 409,
  rail_active: 409,
  tickets_in_flight: 409,
  pr_decision_pending: 409,
  provider_unavailable: 409,
  sandbox_unavailable: 409,
  isolation_failed: 409,
  plugin_in_use: 409,
  name_taken: 409,
  agent_in_use: 409,
  stale_version: 409,
  stale_file: 409,
  file_not_writable: 409,
  nothing_to_explain: 409,
  explanation_budget_exceeded: 409,
  mcp_server_degraded: 409,
  budget_exceeded: 409,
  runtime_run_active: 409,
  taken_over: 409,
  not_taken_over: 409,
  cannot_take_over: 409,
  terminal_exited: 409,
  too_many_terminals: 409,
  runtime_not_active: 409,
  too_many_messages: 409,
  step_not_finishable: 409,
  runtime_not_resumable: 409,
  runtime_recovery_blocked: 409,
  runtime_settlement_blocked: 409,
  runtime_scope_unavailable: 409,
  confirmation_required: 409,
  no_worker: 409,
  worker_busy: 409,
  worker_replaced: 409,
  too_many_workers: 409,
  attempt_fenced: 409,
  home_in_use: 409,
  port_unavailable: 409,
  version_mismatch: 409,
  database_too_new: 409,
  database_damaged: 409,
  backup_failed: 409,
  request_too_large: 413,
  file_too_large: 413,
  file_not_text: 415,
  invalid_loop: 422,
  invalid_receipt: 422,
  too_many_sign_ins: 429,
  too_many_streams: 429,
  internal_error: 500,
  git_failed: 502,
  gh_failed: 502,
  merge_failed: 502,
  push_rejected: 502,
  signing_failed: 502,
  call_failed: 502,
  connection_failed: 502,
  invalid_reply: 502,
  git_unavailable: 503,
  server_unreachable: 503,
  worker_away: 503,
  runtime_shutting_down: 503,
  diagnosis_unavailable: 503,
  terminal_unavailable: 501,
  disk_full: 507,
} as const;

export type ErrorCode = keyof typeof errorStatus;

export interface ErrorBody {
  error: ErrorCode;
  message: string;
  [detail: string]: unknown;
}

/** A refusal. Its message names the cause and the remedy. Rules return it; operations reject with it. */
export class RailyardError extends Error {
  override readonly name = "RailyardError";
  readonly code: ErrorCode;
  readonly status: number;
  readonly details: Record<string, unknown>;

  constructor(code: ErrorCode, message: string, details: Record<string, unknown> = {}) {
    super(message);
    this.code = code;
    this.status = errorStatus[code];
    this.details = details;
  }

  toJSON(): ErrorBody {
    return { ...this.details, error: this.code, message: this.message };
  }
}

export const refuse = (code: ErrorCode, message: string, details?: Record<string, unknown>) =>
  new RailyardError(code, message, details);

/** Goes by name, so that it holds across two copies of the package. */
export const isRefusal = (value: unknown): value is RailyardError =>
  typeof value === "object" && value !== null && "name" in value && value.name === "RailyardError";

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

interface Issue {
  path: PropertyKey[];
  message: string;
  origin?: string;
  maximum?: number | bigint;
}

/** zod's own words for a limit name no remedy, and those for unknown keys list them all. */
function inWords({ message, origin, maximum }: Issue) {
  const most = message.startsWith("Too big") && maximum?.toLocaleString("en");
  if (most && origin === "string") return `may have at most ${most} characters. Shorten it`;
  return most && origin === "array" ? `may have at most ${most} entries. Leave some out` : clip(message, 500);
}

/** One line for a failed zod parse, naming each field. */
export const describeIssues = (error: { issues: readonly Issue[] }) =>
  error.issues
    .slice(0, 10)
    .map((issue) => [clip(issue.path.map(String).join("."), 200), inWords(issue)].filter(Boolean).join(": "))
    .join("; ");
