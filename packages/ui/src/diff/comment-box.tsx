import { Pencil, Trash2 } from "lucide";
import { createSignal, onMount, Show } from "solid-js";
import { Button } from "../kit/button.tsx";
import { Form, TextArea } from "../kit/fields.tsx";
import { Prose } from "../kit/prose.tsx";
import { t } from "../text/index.ts";
import { type Comments, type LineComment, MAX_COMMENT_CHARACTERS } from "./comments.ts";

/** Every keystroke is kept, because a file that scrolls out of view loses its elements. */
export function CommentBox(props: { comments: Comments; comment: LineComment }) {
  const [isEditing, setEditing] = createSignal(props.comment.body === "");
  const remove = () => props.comments.remove(props.comment);
  let saved = "";
  function edit() {
    saved = props.comment.body;
    setEditing(true);
  }
  function cancel() {
    if (!saved) return remove();
    props.comments.put({ ...props.comment, body: saved });
    setEditing(false);
  }
  return (
    <div class="comment card">
      <Show
        when={isEditing()}
        fallback={
          <>
            <div class="row">
              <span class="eyebrow grow">{t.diff.pending}</span>
              <Button kind="quiet" icon={Pencil} label={t.common.edit} onClick={edit} />
              <Button kind="quiet" icon={Trash2} label={t.diff.deleteComment} onClick={remove} />
            </div>
            <Prose text={props.comment.body} />
          </>
        }
      >
        <Form onSubmit={() => (props.comment.body.trim() ? setEditing(false) : remove())}>
          <TextArea
            ref={(area) => onMount(() => area.focus({ preventScroll: true }))}
            aria-label={t.diff.comment}
            placeholder={t.diff.commentPlaceholder}
            maxLength={MAX_COMMENT_CHARACTERS}
            value={props.comment.body}
            onValue={(body) => props.comments.put({ ...props.comment, body })}
          />
          <div class="row">
            <Button class="push" onClick={cancel}>
              {t.common.cancel}
            </Button>
            <Button type="submit" kind="primary">
              {t.diff.addComment}
            </Button>
          </div>
        </Form>
      </Show>
    </div>
  );
}
