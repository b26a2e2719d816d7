import type { Level } from "@railyard/core/api";
import { optionsOf, Select } from "../kit/fields.tsx";
import { t } from "../text/index.ts";

export const LevelSelect = (props: { value: Level; onValue: (level: Level) => void }) => (
  <Select
    class="level"
    aria-label={t.missions.level}
    title={t.missions.levelMeans[props.value]}
    options={optionsOf(t.missions.levels)}
    value={props.value}
    onValue={(level) => props.onValue(level as Level)}
  />
);
