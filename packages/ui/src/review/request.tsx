import type { DeliveryView } from "@railyard/core/api";
import { Bot } from "lucide";
import { Button } from "../kit/button.tsx";
import { Ago } from "../kit/figures.tsx";
import { Note } from "../kit/states.tsx";
import { t } from "../text/index.ts";
import { type Moves, wordsFor } from "./use-moves.ts";

/** What an agent has asked for, which happens only if the user confirms it. */
export const Request = (props: { request: NonNullable<DeliveryView["request"]>; moves: Moves }) => (
  <Note tone="accent" icon={Bot}>
    <p>
      <span class="medium">{t.review.request.asks(props.request.by, wordsFor(props.request).title)}</span>{" "}
      <span class="soft">
        {t.review.request.pending(props.request.commit?.slice(0, 7))} <Ago at={props.request.at} />
      </span>
    </p>
    <div class="row">
      <Button onClick={() => props.moves.confirmRequest(props.request)}>{t.review.request.confirm}</Button>
      <Button onClick={() => props.moves.declineRequest(props.request)}>{t.review.request.decline}</Button>
    </div>
  </Note>
);
