/** What comes of running a reader's code, besides its result. */
import { html, nothing } from "lit";
import type { JobError } from "../solver/messages";

export const LINK_WARNING = "This code came in a link. Read it before you run it.";

export function faultIn(error?: JobError): unknown {
  if (!error) return nothing;
  return html`<p class="mm-error">${error.line ? html`<b>Line ${error.line}:</b> ` : ""}${error.message}</p>`;
}

export function printed(output?: string): unknown {
  if (!output) return nothing;
  return html`<div class="mm-section"><p class="mm-label">Printed</p><pre class="mm-output" tabindex="0">${output}</pre></div>`;
}
