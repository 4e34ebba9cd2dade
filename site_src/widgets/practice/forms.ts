/** The blanks that are not in the picture. */
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { segments } from "../common/controls";
import { cutAbove } from "./answer-picture";
import type { Form, Status } from "./jobs";
import type { PracticeSession } from "./session";

const SIGNS: Partial<Record<Status, [sign: string, meaning: string]>> = {
  right: ["✓", "right"],
  wrong: ["✗", "wrong"],
  follows: ["↳", "follows from an earlier mistake"],
  unreadable: ["?", "not a number"],
};

function marked(session: PracticeSession, key: string, control: (status?: Status) => unknown) {
  const status = session.showsGrade ? session.grade?.marks[key] : undefined;
  const sign = status && SIGNS[status];
  return html`<span class="mm-blank" data-status=${status ?? nothing}>${control(status)}${
    sign ? html`<b role="img" aria-label=${sign[1]} title=${sign[1]}>${sign[0]}</b>` : nothing
  }</span>`;
}

function blank(session: PracticeSession, key: string, label: string): TemplateResult {
  const isPruned = !!cutAbove(session.answer, key.split(":")[1] ?? "");
  const type = (event: Event) => session.write({ [key]: (event.target as HTMLInputElement).value });
  return marked(
    session,
    key,
    (status) => html`<input aria-label=${label} data-key=${key} maxlength="60" autocomplete="off"
      autocapitalize="off" spellcheck="false" ?disabled=${isPruned}
      placeholder=${isPruned ? "pruned" : nothing}
      aria-invalid=${status === "wrong" || status === "unreadable" ? "true" : nothing}
      .value=${live(isPruned ? "" : (session.answer[key] ?? ""))} @input=${type}
      @keydown=${(event: KeyboardEvent) => event.key === "Enter" && onward(session, event)}>`,
  );
}

/** Enter goes to the next blank, as a phone's keyboard has no Tab, and checks after the last. */
function onward(session: PracticeSession, event: KeyboardEvent): void {
  const controls = [
    ...session.querySelectorAll<HTMLElement>(".mm-blank :is(input, button):enabled"),
  ];
  const next = controls[controls.indexOf(event.target as HTMLElement) + 1];
  event.preventDefault();
  if (next && !(next instanceof HTMLButtonElement && session.answer.move)) next.focus();
  else session.check();
}

function renderForm(session: PracticeSession, [caption, columns, rows]: Form): unknown {
  if (!columns.length) {
    return rows.map(
      ([heading, [key = ""]]) =>
        html`<div class="mm-question"><span>${heading}</span>${blank(session, key, heading)}</div>`,
    );
  }
  const choices = (label: string) =>
    label.split(/(?<=,) /).map((choice) => html`<span>${choice}</span> `);
  return html`<div class="mm-blanks"><p class="mm-label">${caption}</p><table class="mm-grid" aria-label=${caption}>
    <thead><tr><td></td>${columns.map((column) => html`<th scope="col">${choices(column)}</th>`)}</tr></thead>
    <tbody>${rows.map(
      ([heading, keys, board]) =>
        html`<tr><th scope="row">${choices(heading)}${unsafeHTML(board)}</th>${keys.map(
          (key, place) => html`<td>${blank(session, key, `${heading}: ${columns[place]}`)}</td>`,
        )}</tr>`,
    )}</tbody></table></div>`;
}

export function renderForms(session: PracticeSession): TemplateResult {
  const { forms, moves } = session.view;
  const choice = () =>
    segments("Best move", moves, session.answer.move ?? "", (move) => session.write({ move }));
  return html`${forms.map((form) => renderForm(session, form))}${
    moves.length
      ? html`<div class="mm-question"><span>Best move</span>${marked(session, "move", choice)}</div>`
      : nothing
  }`;
}
