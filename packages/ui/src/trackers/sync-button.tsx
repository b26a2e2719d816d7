import { RefreshCw } from "lucide";
import { useAction } from "../data/action.ts";
import { api } from "../data/api.ts";
import { Button } from "../kit/button.tsx";
import { toast } from "../kit/toast.tsx";
import { t } from "../text/index.ts";

export function SyncButton(props: { projectId: string }) {
  const sync = useAction(async () => {
    const { added, changed } = await api.syncTracker({ projectId: props.projectId });
    toast(t.trackers.result(added, changed));
  });
  return (
    <Button icon={RefreshCw} busy={sync.isBusy()} onClick={() => sync.run()}>
      {t.trackers.sync}
    </Button>
  );
}
