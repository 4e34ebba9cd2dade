/** How the text was read: its ambiguities and notes, and the other readings on offer. */
import { html, nothing, type TemplateResult } from "lit";
import { renderChoices } from "../common/choices";
import { button, summary } from "../common/controls";
import { Stopped } from "../solver/messages";
import type { FormatOffer, InputProblem } from "../solver/protocol";
import { chosenFormat, shapeIn } from "../state/format";
import type { TreeSession } from "./session";

const NOTES_IN_VIEW = 2;

/** `figures/tree.py` draws the same at build time. */
export function renderReading(figure: TreeSession): TemplateResult {
  const { ambiguities, notes } = figure.view.reading;
  const offerAll = (offers: FormatOffer[]) => renderOffers(offers, (offer) => figure.readAs(offer));
  return html`<div class="mm-reading ${figure.picture.problem || figure.hasNoPicture ? "mm-outdated" : ""}" role="group" aria-label="How the text was read"
    aria-live="polite" tabindex="-1">${renderChoice(figure)}${ambiguities.map(
      ({ say, offers }) => html`<p class="mm-ambiguity"><span>${say}</span>${offerAll(offers)}</p>`,
    )}${listNotes(figure.program.notes)}${renderNotes(notes)}</div>${figure.program.render()}`;
}

/** In place of the picture: the question that a text raises, or the ways on from its refusal. */
export function renderQuestion(figure: TreeSession, problem: InputProblem): TemplateResult {
  const { isQuestion, message, offers } = problem;
  const isStale = figure.picture.isPending;
  const choices = offers.map((offer) => ({
    label: `Read as ${offer.label}`,
    picture: offer.picture,
    take: () => figure.readAs(offer),
  }));
  const question =
    offers.length > 1 || problem.lacksShape ? "Which do you mean?" : "Is this what you mean?";
  const say = isQuestion ? message : "This text cannot be read. The red note says why.";
  return html`<div class="mm-head">${summary([isQuestion ? question : "Not solved"])}${figure.renderStatus()}</div>
    <div class="mm-reading mm-asking ${isStale ? "mm-stale" : ""}" role="group" aria-label="How the text was read" tabindex="-1">
      ${renderChoice(figure)}<p role="status">${say}</p>${figure.program.render()}
      ${figure.lacksShape ? renderShapeField(figure) : nothing}${renderChoices(choices)}</div>`;
}

/** Only a flat row of leaves has a shape to choose. */
export function renderShapeField(figure: TreeSession): TemplateResult {
  const draw = (event: SubmitEvent) => {
    event.preventDefault();
    figure.shape(String(new FormData(event.target as HTMLFormElement).get("shape")).trim());
  };
  return html`<form class="mm-row mm-shape" @submit=${draw}>
    <label class="mm-field"><span>Shape</span><input name="shape" size="14" placeholder="such as 2 / 3 2"
      .value=${shapeIn(figure.state.settings) ?? ""} autocomplete="off" autocapitalize="off" spellcheck="false"></label>
    <button>Draw</button></form>`;
}

/** What one click may do about the text's error, unless that is in the picture's place. */
export function renderRemedies(figure: TreeSession): unknown {
  const { problem } = figure;
  if (figure.asked) return nothing;
  const remedies = renderOffers(problem?.offers ?? [], (offer) => figure.readAs(offer));
  if (!remedies.length) return renderRetry(figure, problem);
  return html`<div class="mm-row mm-remedies">${remedies}</div>`;
}

/** A stopped question is not asked again until the tree changes, or the reader says so. */
export function renderRetry(figure: TreeSession, problem?: InputProblem): unknown {
  if (!(problem instanceof Stopped)) return nothing;
  return html`<div class="mm-row mm-remedies">${button("Try again", () => figure.tryAgain())}</div>`;
}

export function renderOffers(offers: FormatOffer[], take: (offer: FormatOffer) => void) {
  return offers.map((offer) =>
    button(`Read as ${offer.label}`, () => take(offer), true, "mm-offer"),
  );
}

function renderChoice(figure: TreeSession): unknown {
  const { state, config, view } = figure;
  const format = chosenFormat(state.settings);
  const isAuthors = state.text === config.text && format === config.settings.format;
  if (!format || isAuthors) return nothing;
  const name = state.choice ?? (format === view.reading.notation && view.reading.title);
  const say = name ? `You chose to read this as ${name}.` : "You chose how this text is read.";
  return html`<p class="mm-ambiguity mm-settled"><span>${say}</span>${button(
    "Detect the format",
    () => figure.readAs(),
    true,
    "mm-offer",
  )}</p>`;
}

function listNotes(notes: string[]): unknown {
  return notes.map((note) => html`<p class="mm-reading-note">${note}</p>`);
}

function renderNotes(notes: string[]): unknown {
  // A single further note takes no more room than the line that would hide it.
  if (notes.length <= NOTES_IN_VIEW + 1) return listNotes(notes);
  const rest = notes.slice(NOTES_IN_VIEW);
  return html`${listNotes(notes.slice(0, NOTES_IN_VIEW))}<details><summary>${rest.length} more notes</summary>${listNotes(rest)}</details>`;
}
