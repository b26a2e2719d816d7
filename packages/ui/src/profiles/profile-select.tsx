import { NO_PROFILE } from "@railyard/core/api";
import { splitProps } from "solid-js";
import type { Output } from "../data/api.ts";
import { labelled, Select } from "../kit/fields.tsx";
import { t } from "../text/index.ts";

/** The empty value means the one that is inherited. */
export function ProfileSelect(props: {
  profiles: Output<"listProfiles">["profiles"];
  inherited: string | null | undefined;
  value: string;
  onValue: (value: string) => void;
  "aria-label"?: string;
}) {
  const [own, rest] = splitProps(props, ["profiles", "inherited"]);
  return (
    <Select
      {...rest}
      options={[
        ["", t.common.inherited(own.inherited === null ? t.profiles.noProfile : own.inherited)],
        ...own.profiles.map(({ name }) => [name, name] as const),
        [NO_PROFILE, t.profiles.noProfile],
      ]}
    />
  );
}

export const ProfileField = labelled(ProfileSelect);
