/** The board, what is said about it, and the controls under it. */

import { html, nothing, type TemplateResult } from "lit";
import { classMap } from "lit/directives/class-map.js";
import { button, isRepeat, segments, summary, toggle } from "../common/controls";
import { printed } from "../common/faults";
import type { BoardView, OpenLineCount } from "../solver/protocol";
import { opponentChoice } from "./controls";
import { lineOf } from "./line";
import { bestLine, movesPlayed } from "./moves";
import { isAsking, positionField, readingNotes } from "./position";
import { hasProof } from "./questions";
import type { BoardSession } from "./session";
import { factsOf, rulesOf } from "./state";
import "./surface";

const LOADING = "The board is drawn once Python has loaded.";
const FILE_DOCSTRING = /^(?:[ \t]*(?:#[^\n]*)?\n)*r?("""|'{3})(.*?)\1/s;
const CLASS_DOCSTRING = /^class \w+\([^\n]+\n\s+r?("""|'{3})(.*?)\1/gms;
const PAST_A_FEW_LINES = /(?<=^.{320}).+/;
const MODES = [
  [false, "Move"],
  [true, "Set up"],
] as const;

export function playSide(session: BoardSession, status: TemplateResult): TemplateResult {
  if (!session.mayRun) return beforeRun(session, status);
  const { current, shown, isSameGame } = session.solved;
  const stale = current ? "" : "mm-stale";
  const targets = session.movesFrom(session.picked).map(({ cells }) => cells[1]);
  const said = isAsking(shown) ? ["Which position do you mean?"] : shown.summary;
  const rules = description(session);
  const board = html`<mm-board class="${stale} ${shown.unread ? "mm-unread" : ""}" .svg=${shown.svg}
    .position=${shown.position ?? ""} .columns=${shown.columns} .takesRepeats=${session.state.setup}
    .picked=${session.picked} .targets=${targets} .onCancel=${() => session.unpick()}
    .onCell=${(cell: number) => session.selectCell(cell)}></mm-board>`;
  return html`<div class="mm-play-side mm-pane">
    <div class="mm-head" aria-live="polite">
      <div class=${stale}>${summary(isSameGame ? said : ["…"])}</div>
      <div class="mm-row mm-verdict-actions">${verdictActions(session)}</div>${status}</div>
    ${isAsking(shown) || !shown.svg ? nothing : board}
    ${shown.caption ? html`<pre class="mm-state ${stale}" aria-live="polite">${shown.caption}</pre>` : nothing}
    ${rules ? html`<p class="mm-hint mm-guide mm-description">${rules}</p>` : nothing}
    ${openLines(shown, stale)}
    ${readingNotes(session)}
    ${remark(session)}
    ${needsList(session, shown) ? moveList(session, shown, stale) : nothing}
    ${session.guest ? printed(current?.output) : nothing}
    ${session.lab ? nothing : gameControls(session)}</div>`;
}

/** The opponent, the lines and the position. A lab has them beside its board, and a figure below. */
export function gameControls(session: BoardSession): TemplateResult {
  const { lab, hasAllControls } = session;
  const opponent = html`<div class="mm-row mm-section mm-opponent">
    ${lab ? html`<p class="mm-label">Opponent</p>` : nothing}${opponentChoice(session)}</div>`;
  return html`${session.has("opponent") ? opponent : nothing}
    ${lab ? bestLine(session) : nothing}
    ${hasAllControls || session.has("opponent") ? movesPlayed(session) : nothing}
    ${hasAllControls ? positionControls(session) : nothing}`;
}

/** What stands in for the board, while its rules are being changed or wait to be read. */
function beforeRun(session: BoardSession, status: TemplateResult): TemplateResult {
  const { last } = session.solved.view;
  const svg = last?.input.board.game === session.state.game && last.output.svg;
  const said = session.editorRun.fault
    ? ["The rules have a fault", "Mend it, and press Run again."]
    : ["These rules have not run yet", "Press Run to play by them."];
  return html`<div class="mm-play-side mm-pane">
    <div class="mm-head" aria-live="polite"><div>${summary(said)}</div>${status}</div>
    ${svg ? html`<mm-board class="mm-unread" inert .svg=${svg}></mm-board>` : nothing}</div>`;
}

/** The docstring of the rules' file, or else of their last subclass. Only a lab has no prose for it. */
function description({ lab, state }: BoardSession): string {
  const source = lab ? rulesOf(state) : "";
  const found = FILE_DOCSTRING.exec(source) ?? [...source.matchAll(CLASS_DOCSTRING)].at(-1);
  return (found?.[2] ?? "").replace(/\s+/g, " ").replace(PAST_A_FEW_LINES, " …").trim();
}

function openLines({ openLines }: BoardView, stale: string): unknown {
  if (!openLines) return nothing;
  const term = ({ side, colour, count }: OpenLineCount) =>
    html`<strong class=${colour === "x" ? "max" : "min"}>${count} open for ${side}</strong>`;
  return html`<p class="mm-sum ${stale}" aria-live="polite">h = ${term(openLines.first)}
    − ${term(openLines.second)} = <strong>${openLines.difference}</strong></p>`;
}

/** What can be asked of the verdict: its proof, and a search for what it still lacks. */
function verdictActions(session: BoardSession): unknown {
  const { solved, longSearch, state } = session;
  const view = solved.values.current;
  const canSearchOn = view?.isComplete === false && state.depth === null && !longSearch.isRunning;
  return [
    hasProof(view) ? toggle("Why?", session.has("why"), (on) => session.showProof(on)) : nothing,
    canSearchOn ? button("Search deeper", () => longSearch.start(session.run.files)) : nothing,
  ];
}

function remark(session: BoardSession): TemplateResult {
  const { solved, longSearch, state } = session;
  const side = solved.shown.sides[state.engine === "max" ? 0 : 1];
  const canPass = solved.current?.canPass && !state.setup && !solved.reply.isPending;
  const canRoll = solved.current?.turn === "chance" && !solved.reply.isPending;
  const said = `${session.engineSaid || advice(session, side)} ${solved.current?.unmarked ?? ""}`;
  const letMove = () => session.change({ waits: false });
  return html`<div class="mm-row mm-remark">
    <p class="mm-hint" aria-live=${longSearch.isRunning ? "off" : "polite"}>${secondSelection(session) || longSearch.say || said}</p>
    ${canPass ? button("Pass", () => session.selectCell(null), true, "mm-primary") : nothing}
    ${canRoll ? button("Roll", () => session.roll(), true, "mm-primary mm-roll") : nothing}
    ${session.isEngineWaiting ? button(`Let ${side} move`, letMove) : nothing}</div>`;
}

function secondSelection(session: BoardSession): string {
  const names = session.movesFrom(session.picked).map(({ name }) => name);
  return names.length ? `Now select where it goes: ${names.join(", ")}.` : "";
}

function advice(session: BoardSession, enginesSide: string): string {
  const { shown, reply, isSameGame } = session.solved;
  const { moveAdvice, setupAdvice } = factsOf(session.state);
  if (session.dataset.opening && !session.solved.current) return LOADING;
  if (shown.unread || !isSameGame) return "";
  if (session.state.setup) return setupAdvice;
  if (session.isEngineWaiting) return `The engine waits. You can move for ${enginesSide}.`;
  if (shown.turn === "chance") return reply.isPending ? "Rolling…" : "Roll, or pick an outcome.";
  if (reply.isPending) return `${enginesSide} is thinking…`;
  if (!shown.turn || reply.problem) return "";
  const mover = shown.sides[shown.turn === "max" ? 0 : 1];
  if (shown.canPass) return "";
  const { entries, place } = lineOf(session.state, session.solved.read);
  if (entries[place]?.by === mover) return `${mover} moves again.`;
  if (shown.moves.some(({ isEstimate }) => isEstimate)) {
    return `≈ marks an estimate. Higher is better for ${shown.sides[0]}.`;
  }
  if (shown.legal?.some(({ cells }) => cells.length === 2)) {
    return "Select a piece, and then where it goes.";
  }
  if (description(session) || place > 0) return "";
  return shown.legal?.some(({ cells }) => cells.length) ? moveAdvice : "Pick a move.";
}

/** Whether the cells leave out some verdict or, in a game from its rules, some move. */
function needsList(session: BoardSession, view: BoardView): boolean {
  const { listsMoves, moves, legal = [], turn } = view;
  if (!factsOf(session.state).source) return listsMoves && moves.length > 0;
  const ownCells = new Set(legal.flatMap(({ cells }) => (cells.length === 1 ? cells : [])));
  return !!turn && (listsMoves || turn === "chance" || ownCells.size < legal.length);
}

function moveList(session: BoardSession, { legal = [], moves }: BoardView, stale: string) {
  const judged = new Map(moves.map((move) => [move.move, move]));
  return html`<div class="mm-moves ${stale}" role="group" aria-label="Moves">${legal.map((move) => {
    const { verdict, best, isSafe } = judged.get(move.move) ?? {};
    const odds = move.probability && html` <small>(${move.probability})</small>`;
    return html`<button class=${classMap({ "mm-best": !!best, "mm-good": !!best && !!isSafe })}
      @click=${(event: UIEvent) => isRepeat(event) || session.playMove(move)}
      ><span>${move.name}${odds}</span> <b>${verdict}</b></button>`;
  })}</div>`;
}

function positionControls(session: BoardSession): TemplateResult {
  const { state, lab } = session;
  const { setupAdvice, source } = factsOf(state);
  return html`<div class="mm-row mm-section"><p class="mm-label">Position</p>
    ${positionField(session)}
    ${setupAdvice ? segments<boolean>("Selecting a cell", MODES, state.setup, (on) => session.change({ setup: on }, "view")) : nothing}
    ${lab && source ? toggle("Change the rules", session.showsRules, (on) => session.showRules(on)) : nothing}
    ${lab ? nothing : session.panelToggle("Values", "values")}</div>`;
}
