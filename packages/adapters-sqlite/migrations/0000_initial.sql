CREATE TABLE `addenda` (
	`project_id` text NOT NULL,
	`spec_id` integer NOT NULL,
	`id` integer NOT NULL,
	`kind` text NOT NULL,
	`title` text NOT NULL,
	`body` text NOT NULL,
	`status` text NOT NULL,
	`run_id` text,
	PRIMARY KEY(`project_id`, `spec_id`, `id`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `attachments` (
	`id` text PRIMARY KEY NOT NULL,
	`project_id` text NOT NULL,
	`name` text NOT NULL,
	`media_type` text NOT NULL,
	`bytes` integer NOT NULL,
	`created_at` text NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `attachments_by_project` ON `attachments` (`project_id`);--> statement-breakpoint
CREATE TABLE `attempts` (
	`id` text PRIMARY KEY NOT NULL,
	`run_id` text NOT NULL,
	`step_id` text NOT NULL,
	`fence` integer NOT NULL,
	`result` text,
	`resolution` text,
	`worker` text,
	`pid` integer,
	`session_id` text,
	`guard` text,
	`snapshot` text,
	`started_at` text NOT NULL,
	`ended_at` text,
	FOREIGN KEY (`run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `attempts_by_fence` ON `attempts` (`run_id`,`fence`);--> statement-breakpoint
CREATE TABLE `autopilots` (
	`id` text PRIMARY KEY NOT NULL,
	`project_id` text NOT NULL,
	`state` text NOT NULL,
	`note` text,
	`label` text,
	`accept` integer NOT NULL,
	`stack` integer NOT NULL,
	`pause_after_each` integer NOT NULL,
	`has_launched` integer NOT NULL,
	`slots` integer NOT NULL,
	`turn` integer,
	`created_at` text NOT NULL,
	`ended_at` text,
	`spec_ids` text NOT NULL,
	`bases` text NOT NULL,
	`options` text NOT NULL,
	`landed` text NOT NULL,
	`entries` text NOT NULL,
	`variables` text NOT NULL,
	`env` text NOT NULL,
	`secrets` text NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `autopilots_by_project` ON `autopilots` (`project_id`);--> statement-breakpoint
CREATE INDEX `autopilots_by_end` ON `autopilots` (`ended_at`);--> statement-breakpoint
CREATE TABLE `blueprints` (
	`id` text PRIMARY KEY NOT NULL,
	`blueprint` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `calls` (
	`id` text PRIMARY KEY NOT NULL,
	`project_id` text NOT NULL,
	`run_id` text,
	`attempt_id` text,
	`role` text NOT NULL,
	`provider` text NOT NULL,
	`model` text,
	`billing` text NOT NULL,
	`session_id` text,
	`status` text NOT NULL,
	`usage` text,
	`micro_usd` integer,
	`cost_kind` text,
	`counted_micro_usd` integer NOT NULL,
	`priced` integer NOT NULL,
	`active_ms` integer NOT NULL,
	`started_at` text NOT NULL,
	`ended_at` text,
	FOREIGN KEY (`run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`attempt_id`) REFERENCES `attempts`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `calls_by_run` ON `calls` (`run_id`);--> statement-breakpoint
CREATE INDEX `calls_by_start` ON `calls` (`started_at`,`project_id`,`billing`,`counted_micro_usd`);--> statement-breakpoint
CREATE INDEX `calls_by_status` ON `calls` (`status`,`provider`);--> statement-breakpoint
CREATE TABLE `chronicles` (
	`run_id` text PRIMARY KEY NOT NULL,
	`fence` integer NOT NULL,
	`lost` integer NOT NULL,
	FOREIGN KEY (`run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `connections` (
	`id` text PRIMARY KEY NOT NULL,
	`connection` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `constants` (
	`name` text PRIMARY KEY NOT NULL,
	`value` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `custom_agents` (
	`project_id` text NOT NULL,
	`name` text NOT NULL,
	`version` integer NOT NULL,
	`created_at` text NOT NULL,
	`markdown` text NOT NULL,
	PRIMARY KEY(`project_id`, `name`, `version`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `deliveries` (
	`id` text PRIMARY KEY NOT NULL,
	`project_id` text NOT NULL,
	`repository_id` text NOT NULL,
	`rail_index` integer NOT NULL,
	`decision` text NOT NULL,
	`prior_decision` text,
	`version` integer NOT NULL,
	`root_id` text NOT NULL,
	`generation` integer NOT NULL,
	`supersedes_id` text,
	`restored_from_id` text,
	`stacked_on_id` text,
	`joint_root_ids` text NOT NULL,
	`continuation` integer NOT NULL,
	`spec_ids` text NOT NULL,
	`base_branch` text NOT NULL,
	`base_commit` text NOT NULL,
	`head` text,
	`remote` text NOT NULL,
	`pull_request` text,
	`failure` text,
	`lease` text,
	`request` text,
	`untidy` integer NOT NULL,
	`warnings` text NOT NULL,
	`flags` text NOT NULL,
	`watch` text NOT NULL,
	`origin` text NOT NULL,
	`created_at` text NOT NULL,
	`updated_at` text NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `deliveries_by_decision` ON `deliveries` (`project_id`,`decision`);--> statement-breakpoint
CREATE INDEX `deliveries_owed` ON `deliveries` (`id`) WHERE lease is not null or untidy = 1;--> statement-breakpoint
CREATE UNIQUE INDEX `deliveries_by_generation` ON `deliveries` (`root_id`,`generation`);--> statement-breakpoint
CREATE TABLE `events` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`type` text NOT NULL,
	`at` text NOT NULL,
	`project_id` text,
	`run_id` text,
	`data` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `events_by_project` ON `events` (`project_id`);--> statement-breakpoint
CREATE TABLE `explanations` (
	`project_id` text NOT NULL,
	`patch_id` text NOT NULL,
	`explanation` text NOT NULL,
	PRIMARY KEY(`project_id`, `patch_id`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `file_changes` (
	`run_id` text NOT NULL,
	`repository_id` text NOT NULL,
	`path` text NOT NULL,
	`old_path` text,
	`status` text NOT NULL,
	`binary` integer NOT NULL,
	`added` integer NOT NULL,
	`removed` integer NOT NULL,
	PRIMARY KEY(`run_id`, `repository_id`, `path`),
	FOREIGN KEY (`run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `file_changes_by_path` ON `file_changes` (`repository_id`,`path`);--> statement-breakpoint
CREATE INDEX `file_changes_by_old_path` ON `file_changes` (`repository_id`,`old_path`);--> statement-breakpoint
CREATE TABLE `finish_requests` (
	`attempt_id` text PRIMARY KEY NOT NULL,
	`run_id` text NOT NULL,
	`requested_at` text NOT NULL,
	FOREIGN KEY (`attempt_id`) REFERENCES `attempts`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `finish_requests_by_run` ON `finish_requests` (`run_id`);--> statement-breakpoint
CREATE TABLE `frozen_runs` (
	`run_id` text PRIMARY KEY NOT NULL,
	`frozen` text NOT NULL,
	FOREIGN KEY (`run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `issue_links` (
	`project_id` text NOT NULL,
	`spec_id` integer NOT NULL,
	`place` text NOT NULL,
	`issue_id` text,
	`link` text NOT NULL,
	PRIMARY KEY(`project_id`, `spec_id`, `place`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `one_spec_for_an_issue` ON `issue_links` (`project_id`,`place`,`issue_id`);--> statement-breakpoint
CREATE TABLE `loops` (
	`id` text PRIMARY KEY NOT NULL,
	`draft` text NOT NULL,
	`published` text,
	`version` integer NOT NULL,
	`updated_at` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `mcp_checks` (
	`project_id` text NOT NULL,
	`name` text NOT NULL,
	`definition` text NOT NULL,
	`health` text NOT NULL,
	`checked_at` text NOT NULL,
	PRIMARY KEY(`project_id`, `name`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `messages` (
	`id` text PRIMARY KEY NOT NULL,
	`run_id` text NOT NULL,
	`text` text NOT NULL,
	`sent_at` text NOT NULL,
	`read` text,
	FOREIGN KEY (`run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `messages_by_run` ON `messages` (`run_id`);--> statement-breakpoint
CREATE TABLE `mission_entries` (
	`id` text PRIMARY KEY NOT NULL,
	`mission_id` text NOT NULL,
	`state` text NOT NULL,
	`entry` text NOT NULL,
	FOREIGN KEY (`mission_id`) REFERENCES `missions`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `mission_entries_by_mission` ON `mission_entries` (`mission_id`);--> statement-breakpoint
CREATE INDEX `mission_entries_by_state` ON `mission_entries` (`state`);--> statement-breakpoint
CREATE TABLE `missions` (
	`id` text PRIMARY KEY NOT NULL,
	`project_id` text NOT NULL,
	`title` text NOT NULL,
	`level` text NOT NULL,
	`assistant` text NOT NULL,
	`exploration` text,
	`created_at` text NOT NULL,
	`updated_at` text NOT NULL,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `missions_by_time` ON `missions` (`project_id`,`updated_at`);--> statement-breakpoint
CREATE TABLE `origins` (
	`project_id` text NOT NULL,
	`spec_id` integer NOT NULL,
	`format` text NOT NULL,
	`key` text NOT NULL,
	`scope` text,
	`title` text NOT NULL,
	`digest` text NOT NULL,
	`source` text NOT NULL,
	`imported_at` text NOT NULL,
	`fields` text NOT NULL,
	PRIMARY KEY(`project_id`, `spec_id`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `outbox` (
	`id` text PRIMARY KEY NOT NULL,
	`connection_id` text NOT NULL,
	`lane` text NOT NULL,
	`subject` text NOT NULL,
	`state` text NOT NULL,
	`begun` integer NOT NULL,
	`failures` integer NOT NULL,
	`due_at` text NOT NULL,
	`created_at` text NOT NULL,
	`event` text NOT NULL,
	`tries` text NOT NULL,
	FOREIGN KEY (`connection_id`) REFERENCES `connections`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `outbox_by_lane` ON `outbox` (`connection_id`,`state`,`lane`);--> statement-breakpoint
CREATE TABLE `profiles` (
	`project_id` text NOT NULL,
	`name` text NOT NULL,
	`definition` text NOT NULL,
	`updated_at` text NOT NULL,
	PRIMARY KEY(`project_id`, `name`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `projects` (
	`id` text PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`repositories` text NOT NULL,
	`created_at` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `quotas` (
	`provider` text NOT NULL,
	`billing` text NOT NULL,
	`held_until` text,
	`message` text NOT NULL,
	`windows` text NOT NULL,
	PRIMARY KEY(`provider`, `billing`)
);
--> statement-breakpoint
CREATE TABLE `rails` (
	`project_id` text NOT NULL,
	`rail_index` integer NOT NULL,
	`name` text,
	`provider` text,
	`profile` text,
	`spec_ids` text NOT NULL,
	PRIMARY KEY(`project_id`, `rail_index`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `receipts` (
	`id` text PRIMARY KEY NOT NULL,
	`run_id` text NOT NULL,
	`attempt_id` text NOT NULL,
	`kind` text NOT NULL,
	`tree` text NOT NULL,
	`variables` text NOT NULL,
	`checks` text NOT NULL,
	`stable` integer NOT NULL,
	`excused` integer NOT NULL,
	`strong_repair` text,
	`created_at` text NOT NULL,
	FOREIGN KEY (`run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`attempt_id`) REFERENCES `attempts`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `receipts_by_run` ON `receipts` (`run_id`);--> statement-breakpoint
CREATE INDEX `receipts_by_tree` ON `receipts` (`tree`);--> statement-breakpoint
CREATE TABLE `repairs` (
	`run_id` text NOT NULL,
	`operation_id` text NOT NULL,
	`request` text NOT NULL,
	`subject` text NOT NULL,
	`reason` text NOT NULL,
	`status` text NOT NULL,
	`output` text NOT NULL,
	`created_at` text NOT NULL,
	`ended_at` text,
	PRIMARY KEY(`run_id`, `operation_id`),
	FOREIGN KEY (`run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `repairs_pending` ON `repairs` (`run_id`) WHERE status = 'pending';--> statement-breakpoint
CREATE TABLE `runs` (
	`id` text PRIMARY KEY NOT NULL,
	`project_id` text NOT NULL,
	`delivery_id` text NOT NULL,
	`repository_id` text NOT NULL,
	`purpose` text NOT NULL,
	`parent_id` text,
	`part` text,
	`shares` text NOT NULL,
	`spec_ids` text NOT NULL,
	`title` text NOT NULL,
	`priority` text NOT NULL,
	`loop` text NOT NULL,
	`profile` text,
	`provider` text NOT NULL,
	`status` text NOT NULL,
	`problem` text,
	`resume_at` text,
	`dismissed` integer NOT NULL,
	`fence` integer NOT NULL,
	`cancel_requested` integer NOT NULL,
	`taken_over_at` text,
	`slot` integer NOT NULL,
	`max_micro_usd` integer,
	`max_tokens` integer,
	`max_minutes` real,
	`variables` text NOT NULL,
	`base_branch` text NOT NULL,
	`base_commit` text NOT NULL,
	`new_base` text,
	`branch` text,
	`has_branch` integer NOT NULL,
	`worker` text,
	`worktree` text,
	`commit` text,
	`verified_tree` text,
	`overridden` integer NOT NULL,
	`warnings` text NOT NULL,
	`created_at` text NOT NULL,
	`ended_at` text,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`delivery_id`) REFERENCES `deliveries`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `runs_by_project` ON `runs` (`project_id`);--> statement-breakpoint
CREATE INDEX `runs_by_delivery` ON `runs` (`delivery_id`);--> statement-breakpoint
CREATE INDEX `runs_by_parent` ON `runs` (`parent_id`);--> statement-breakpoint
CREATE INDEX `runs_by_status` ON `runs` (`status`);--> statement-breakpoint
CREATE INDEX `runs_with_worktree` ON `runs` (`worker`) WHERE worktree is not null;--> statement-breakpoint
CREATE TABLE `settings` (
	`scope` text PRIMARY KEY NOT NULL,
	`layer` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `sites` (
	`id` text PRIMARY KEY NOT NULL,
	`repository` text NOT NULL,
	`base_commit` text NOT NULL,
	`created_at` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `specs` (
	`project_id` text NOT NULL,
	`id` integer NOT NULL,
	`title` text NOT NULL,
	`status` text NOT NULL,
	`priority` text NOT NULL,
	`labels` text NOT NULL,
	`prerequisites` text NOT NULL,
	`repository_ids` text NOT NULL,
	`attachment_ids` text NOT NULL,
	`parent_id` integer,
	`child_ids` text NOT NULL,
	`needs_review` integer NOT NULL,
	`owner_run_id` text,
	`created_at` text NOT NULL,
	`updated_at` text NOT NULL,
	`criteria` text NOT NULL,
	`description` text NOT NULL,
	PRIMARY KEY(`project_id`, `id`),
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `specs_by_status` ON `specs` (`project_id`,`status`,`id`);--> statement-breakpoint
CREATE INDEX `specs_by_urgency` ON `specs` (`project_id`,case priority when 'critical' then 0 when 'high' then 1 when 'medium' then 2 when 'low' then 3 end,`id`,`status`);--> statement-breakpoint
CREATE INDEX `specs_by_labels` ON `specs` (`project_id`,`labels`);--> statement-breakpoint
CREATE INDEX `specs_that_wait` ON `specs` (`project_id`,`prerequisites`) WHERE prerequisites <> '[]';--> statement-breakpoint
CREATE INDEX `specs_by_title` ON `specs` (`project_id`,`title`);--> statement-breakpoint
CREATE TABLE `tracker_syncs` (
	`connection_id` text PRIMARY KEY NOT NULL,
	`sync` text NOT NULL,
	FOREIGN KEY (`connection_id`) REFERENCES `connections`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `tokens` (
	`id` text PRIMARY KEY NOT NULL,
	`kind` text NOT NULL,
	`name` text NOT NULL,
	`tiers` text NOT NULL,
	`hash` text NOT NULL,
	`key_hash` text,
	`created_at` text NOT NULL,
	`last_used_at` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `tokens_hash_unique` ON `tokens` (`hash`);--> statement-breakpoint
CREATE TABLE `turns` (
	`call_id` text PRIMARY KEY NOT NULL,
	`run_id` text NOT NULL,
	`step_id` text NOT NULL,
	`input` text NOT NULL,
	`agent` text NOT NULL,
	`request` text NOT NULL,
	`answer` text,
	FOREIGN KEY (`call_id`) REFERENCES `calls`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `turns_by_run` ON `turns` (`run_id`);--> statement-breakpoint
CREATE TABLE `workers` (
	`name` text PRIMARY KEY NOT NULL,
	`draining` integer NOT NULL,
	`session` text,
	`offer` text
);
--> statement-breakpoint
CREATE TABLE `writings` (
	`id` text PRIMARY KEY NOT NULL,
	`project_id` text NOT NULL,
	`kind` text NOT NULL,
	`spec_id` integer,
	`request` text NOT NULL,
	`attachment_ids` text NOT NULL,
	`status` text NOT NULL,
	`activity` text,
	`failure` text,
	`call_ids` text NOT NULL,
	`started_at` text NOT NULL,
	`ended_at` text,
	`proposal` text,
	`reply` text,
	FOREIGN KEY (`project_id`) REFERENCES `projects`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `writings_by_status` ON `writings` (`status`,`project_id`);