railyardLoop: 1
id: code-and-docs
name: Code and docs
description: Writes the code and its docs side by side, and asks before a migration goes in.
limits:
  timeoutMinutes: 60
steps:
  - { id: start, kind: start }
  - { id: split, kind: parallel, config: { branches: [code, docs] } }
  - { id: build, kind: agent, config: { prompt: "{{cmd:implement}}" } }
  - id: describe
    kind: agent
    config:
      role: writer
      prompt: |
        Document this feature under docs/, and change no code.

        {{spec}}
  - { id: join, kind: join }
  - { id: verify, kind: verify }
  - { id: fix, kind: agent, maxVisits: 3, config: { role: fixer, like: developer, prompt: "{{cmd:fix}}" } }
  - id: migrates
    kind: condition
    config:
      tests:
        - { value: run.changedFiles, op: any-matches, to: "migrations/**" }
  - { id: ask, kind: gate, config: { ask: approval, text: It changes the database. } }
  - { id: done, kind: end, config: { outcome: success } }
  - { id: failed, kind: end, config: { outcome: failure } }
edges:
  - { from: start, on: ready, to: split }
  - { from: split, on: code, to: build }
  - { from: split, on: docs, to: describe }
  - { from: build, on: done, to: join }
  - { from: describe, on: done, to: join }
  - { from: join, on: merged, to: verify }
  - { from: join, on: conflicted, to: fix }
  - { from: join, on: failed, to: failed }
  - { from: verify, on: passed, to: migrates }
  - { from: verify, on: failed, to: fix }
  - { from: verify, on: no_changes, to: failed }
  - { from: fix, on: done, to: verify }
  - { from: migrates, on: "yes", to: ask }
  - { from: migrates, on: "no", to: done }
  - { from: ask, on: approved, to: done }
  - { from: ask, on: rejected, to: fix }
