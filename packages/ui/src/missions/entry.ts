import type { EntryView, MissionView } from "@railyard/core/api";

type EntryOf<Kind> = Extract<EntryView, { kind: Kind }>;

export interface EntryProps<Kind> {
  mission: MissionView;
  entry: EntryOf<Kind>;
}

export const addressOf = ({ projectId, id }: MissionView) => ({ projectId, missionId: id });

export const entryAddress = ({ mission, entry }: { mission: MissionView; entry: EntryView }) => ({
  ...addressOf(mission),
  entryId: entry.id,
});

export const ifKind = <Kind extends EntryView["kind"]>(entry: EntryView, kind: Kind) =>
  entry.kind === kind ? (entry as EntryOf<Kind>) : undefined;
