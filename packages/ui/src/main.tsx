import "./data/jitless.ts";
import "./styles/index.ts";
import { render } from "solid-js/web";
import { App } from "./app.tsx";

render(() => <App />, document.body);
