/** The student's own game: its solution, its tree, and an opponent. */
import { html, nothing } from "lit";
import { button, type Options, select, summary } from "../common/controls";
import type { PictureActions } from "../search/picture";
import { CLOSED, type Folds } from "../search/types";
import type { CodeFigure } from "./figure";
import type { CodeDoc, Engine, OwnGame, Panel } from "./jobs";

const SIDES: Options<Engine> = [
  ["min", "You play Max"],
  ["max", "You play Min"],
  ["none", "You play both sides"],
];

export class GamePanel implements Panel {
  private game?: OwnGame;
  private engine: Engine = "min";
  private folds: Folds = {};
  private step = 0;

  private readonly actions: PictureActions = {
    activate: (item) => {
      if (item.kind === "leaf") return;
      const folds = { ...this.folds, [item.path]: item.page ?? (item.folded ? 0 : CLOSED) };
      this.figure.attempt(() => this.play(this.game?.played ?? [], folds));
    },
  };

  constructor(
    private readonly figure: CodeFigure,
    private readonly doc: CodeDoc,
  ) {}

  get output(): string {
    return this.game?.output ?? "";
  }

  start(): Promise<void> {
    return this.play([]);
  }

  private async play(played: number[], folds: Folds = {}): Promise<void> {
    this.game = await this.figure.runCode("own.game", {
      source: this.doc.source,
      played,
      engine: this.engine,
      folds,
    });
    this.folds = folds;
    this.step = this.game.tree.steps.length - 1;
  }

  render() {
    const { game, figure } = this;
    if (!game) return nothing;
    const play = (played: number[]) => figure.attempt(() => this.play(played));
    const chooseSide = (engine: Engine) => {
      this.engine = engine;
      play(game.played);
    };
    const goTo = (step: number) => {
      this.step = step;
      figure.requestUpdate();
    };
    return html`<div aria-live="polite"><div class="mm-head">${summary(game.summary)}</div>
        <pre class="mm-state">${game.state}</pre><p class="mm-hint mm-remark">${game.say}</p></div>
      <div class="mm-moves" role="group" aria-label="Moves">${game.moves.map(
        ([name, verdict], place) =>
          html`<button @click=${() => play([...game.played, place])}>${name} <b>${verdict}</b></button>`,
      )}</div>
      <div class="mm-row mm-section">${select("Opponent", SIDES, this.engine, chooseSide)}
        ${button("New game", () => play([]))}</div>
      <mm-picture .drawing=${game.tree} .step=${this.step} .actions=${this.actions}></mm-picture>
      ${game.tree.notes.length ? html`<p class="mm-hint mm-remark">${game.tree.notes.join(" ")}</p>` : nothing}
      <mm-stepper .steps=${game.tree.steps} .step=${this.step} .onStep=${goTo}></mm-stepper>`;
  }
}
