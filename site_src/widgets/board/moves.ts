/** Lines of moves to select from: the best one, and the one played, with where it was lost. */
import { html, nothing } from "lit";
import { isRepeat } from "../common/controls";
import { revealsCurrent } from "../common/reveal";
import { lineOf } from "./line";
import type { BoardSession } from "./session";
import { moved, wentBack } from "./state";

export function bestLine(session: BoardSession): unknown {
  const { line, read, shown } = session.solved;
  const moves = session.has("values") && shown.turn ? (line.last?.output ?? []) : [];
  const playTo = (event: UIEvent, place: number) => {
    if (!line.current || !read || isRepeat(event)) return;
    session.apply([moved(session.state, moves.slice(0, place + 1), read, read), "edit"]);
  };
  const isEstimate = shown.findings?.verdict.proved === false;
  const isCutShort = moves.length > 0 && moves.length < (shown.findings?.verdict.plies ?? 0);
  return html`<div class="mm-section mm-played">
    <div class="mm-row"><p class="mm-label mm-grow">Best line${isEstimate ? ", not proved" : ""}</p>
      ${session.panelToggle("Values", "values")}</div>
    <ol aria-label="Best line" class=${line.current ? "" : "mm-stale"}>${moves.map(
      ({ by, move }, place) =>
        html`<li><button @click=${(event: UIEvent) => playTo(event, place)}
          ><b class=${by === shown.sides[0] ? "max" : "min"}>${by}</b> ${move}</button></li>`,
    )}${isCutShort ? html`<li>…</li>` : nothing}</ol></div>`;
}

export function movesPlayed(session: BoardSession): unknown {
  const { state, solved } = session;
  const { entries, place } = lineOf(state, solved.read);
  if (entries.length < 2 || state.setup) return nothing;
  const review = solved.review.current;
  const goTo = (number: number) => session.apply(wentBack(entries, number, solved.read));
  return html`<div class="mm-section mm-played">
    ${session.lab ? html`<p class="mm-label">Moves played</p>` : nothing}
    <ol aria-label="Moves played" ${revealsCurrent()}>${entries.map(({ by, move }, number) => {
      const isLosing = number === review?.place;
      return html`<li><button class=${isLosing ? "mm-losing" : ""} @click=${() => goTo(number)}
        aria-current=${number === place ? "step" : nothing}
        >${number ? html`<span class="mm-hint">${number}.</span> ${by} ${move}${isLosing ? "?" : ""}` : "Start"}</button></li>`;
    })}</ol>
    <p class="mm-hint" aria-live="polite">${review?.say}${
      review?.place
        ? html` <button class="mm-link" @click=${() => goTo((review.place ?? 1) - 1)}>Try it again</button>`
        : nothing
    }</p></div>`;
}
