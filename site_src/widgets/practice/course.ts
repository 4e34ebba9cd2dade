import { html, type TemplateResult } from "lit";
import type { Settings } from "../search/types";
import type { Convention } from "../tree/jobs";
import { conventionChoice } from "../tree/settings";

/** A row of choices for each convention in `settings`. */
export function renderConventions(
  settings: Partial<Settings>,
  choose: (choice: Partial<Settings>) => void,
): TemplateResult {
  return html`<div class="mm-conventions" role="group" aria-label="Conventions">
    ${Object.keys(settings).map(
      (name) => html`<div>${conventionChoice({ settings, choose }, name as Convention)}</div>`,
    )}</div>`;
}
