/** "Change the rules": a game's Python in an editor, and what went wrong in running it. */
import { html, nothing, type TemplateResult } from "lit";
import { button } from "../common/controls";
import { faultIn, LINK_WARNING, printed } from "../common/faults";
import { readFile } from "../common/files";
import { labAddress } from "../common/links";
import type { BoardSession } from "./session";
import { ownRules, rulesOf, typedRules } from "./state";

const GUIDE = "../reference/rules";

export function rulesSide(session: BoardSession): TemplateResult {
  const { state, mayRun, config } = session;
  const { fault } = session.editorRun;
  const source = rulesOf(state);
  const type = (text: string, isWhole: boolean) =>
    session.apply(typedRules(session.state, text, isWhole));
  return html`<div class="mm-rules-side mm-pane" role="group" aria-label="The rules">
    <div class="mm-row mm-side-head"><h2 class="mm-grow">The rules</h2>
      ${mayRun ? button("Close", () => session.showPanel("rules", false)) : nothing}</div>
    <mm-editor .source=${source} .line=${fault?.line ?? 0} .isWrong=${true} .onSource=${type}
      .onTravel=${(direction: "undo" | "redo") => session.store.travel(direction)}
      .onRun=${() => session.runRules()}></mm-editor>
    <div class="mm-row mm-section mm-run">
      ${button("Run", () => session.runRules(), !!state.source?.trim(), "mm-primary")}
      ${state.linked ? html`<strong>${LINK_WARNING}</strong>` : nothing}
      <span class="mm-grow"></span>
      ${config.labs ? html`<a target="_blank" href=${labAddress(config.labs, GUIDE).href}>How to write rules</a>` : nothing}</div>
    <div role="alert">${faultIn(fault)}</div>
    ${printed(fault?.output ?? session.solved.current?.output)}</div>`;
}

/** Takes a file as the rules. Like any other code, it does not run until the reader says so. */
export function openRules(session: BoardSession, file: File): void {
  session.inTurn(async () => {
    session.apply(ownRules(session.state, await readFile(session, file, "check.decode")));
  });
}
