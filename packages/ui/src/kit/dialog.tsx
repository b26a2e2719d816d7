import { createUniqueId, type JSX, onCleanup, onMount, type ParentProps, Show } from "solid-js";
import { t } from "../text/index.ts";
import { Button, type ButtonKind } from "./button.tsx";
import { Form } from "./fields.tsx";
import { Failure } from "./states.tsx";

/** Open for as long as it is rendered. The browser keeps the focus inside, and gives it back afterwards. */
export function Modal(
  props: ParentProps<{
    onClose: () => void;
    wide?: boolean;
    label?: string;
    labelledBy?: string;
    /** It holds what the user has typed, so a stray click does not close it. */ firm?: boolean;
  }>,
) {
  return (
    <dialog
      class="dialog"
      classList={{ wide: props.wide }}
      aria-label={props.label}
      aria-labelledby={props.labelledBy}
      ref={(dialog) => {
        onMount(() => dialog.showModal());
        onCleanup(() => dialog.close());
      }}
      onClose={(event) => event.currentTarget.isConnected && props.onClose()}
      onMouseDown={(event) => event.target === event.currentTarget && !props.firm && props.onClose()}
    >
      {props.children}
    </dialog>
  );
}

interface DialogProps {
  title: string;
  onClose: () => void;
  wide?: boolean;
  children?: JSX.Element;
  /** The button that sends the form. Without one, the dialog only informs. */
  submit?: { label: string; kind?: ButtonKind; disabled?: boolean };
  /** For where "Cancel" would be taken for what the dialog does. */
  dismiss?: string;
  action?: { run(): void; isBusy(): boolean; error(): unknown };
}

export function Dialog(props: DialogProps) {
  const id = createUniqueId();
  return (
    <Modal onClose={props.onClose} wide={props.wide} labelledBy={id} firm={props.submit !== undefined}>
      <Form class="stack dialog-body" onSubmit={() => props.submit?.disabled || props.action?.run()}>
        <h2 id={id} class="heading">
          {props.title}
        </h2>
        {props.children}
        <Failure error={props.action?.error()} />
        <div class="row">
          <Button class="push" onClick={() => props.onClose()}>
            {props.dismiss ?? (props.submit ? t.common.cancel : t.common.close)}
          </Button>
          <Show when={props.submit}>
            {(submit) => (
              <Button
                type="submit"
                kind={submit().kind ?? "primary"}
                disabled={submit().disabled}
                busy={props.action?.isBusy()}
              >
                {submit().label}
              </Button>
            )}
          </Show>
        </div>
      </Form>
    </Modal>
  );
}
