/** The source that ran, with its running line and the call stack. */
import { html, nothing, type TemplateResult } from "lit";
import { stackAt } from "./replay";
import type { Step } from "./types";

const KEYWORD = /\b(def|if|elif|else|for|while|in|is|not|and|or|return|break|continue)\b/;
const MOST_CALLS = 6;

function highlight(line: string): unknown[] {
  return line.split(KEYWORD).map((part, place) => (place % 2 ? html`<b>${part}</b>` : part));
}

export function renderCode(source: string, steps: Step[], step: number): TemplateResult {
  const running = steps[step]?.[2];
  const renderLine = (line: string, place: number) =>
    html`<div aria-current=${place + 1 === running ? "step" : nothing}>${highlight(line)}</div>`;
  return html`<div class="mm-code">
    <div class="mm-listing" role="group" aria-label="Python source" tabindex="0">${source.split("\n").map(renderLine)}</div>
    ${renderStack(steps, step)}</div>`;
}

export function renderStack(steps: Step[], step: number): TemplateResult {
  const stack = stackAt(steps, step);
  const hidden = Math.max(0, stack.length - MOST_CALLS);
  const deepest = steps.reduce((most, [, , , , depth]) => Math.max(most, depth + 1), 1);
  return html`<div class="mm-stack" style="--calls:${Math.min(MOST_CALLS, deepest)}">
    <p class="mm-label">Call stack${hidden ? ` (under ${hidden} more)` : ""}</p>
    ${
      stack.length
        ? html`<ol aria-label="Call stack">${stack.slice(hidden).map((call) => html`<li>${call}</li>`)}</ol>`
        : html`<p class="mm-hint">No call is running. Step through to see them.</p>`
    }</div>`;
}
