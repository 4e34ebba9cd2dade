/** A game against the student's heuristic and, for tic-tac-toe, a survey of its blunders. */
import { html, nothing } from "lit";
import { button, type Options, select, summary } from "../common/controls";
import type { CodeFigure } from "./figure";
import type { CodeDoc, Engine, Match, Panel, Survey, Turn } from "./jobs";

const SIDES: Options<Engine> = [
  ["min", "You play X"],
  ["max", "You play O"],
  ["none", "You play both sides"],
];
const DEPTHS = [1, 2, 3, 4, 5, 6].map((depth) => [depth, `Looks ${depth} ahead`] as const);

export class HeuristicPanel implements Panel {
  private match?: Match;
  private survey?: Survey;
  private turn: Turn = { position: "", depth: 2, engine: "min", cell: null };
  private blunder = { depth: 0, place: 0, say: "" };

  constructor(
    private readonly figure: CodeFigure,
    private readonly doc: CodeDoc,
  ) {}

  get output(): string {
    return this.match?.output ?? "";
  }

  async start(): Promise<void> {
    await this.play({});
    if (this.doc.task !== "tic-tac-toe") return;
    this.figure.requestUpdate();
    this.survey = await this.figure.runCode("own.survey", { source: this.doc.source });
  }

  private async play(changes: Partial<Turn>, say = ""): Promise<void> {
    const turn = { ...this.turn, ...changes };
    this.match = await this.figure.runCode("own.heuristic", {
      ...turn,
      source: this.doc.source,
      game: this.doc.task,
    });
    this.turn = { ...turn, position: this.match.position, cell: null };
    this.blunder.say = say;
  }

  render() {
    const { match, turn } = this;
    if (!match) return nothing;
    const play = (changes: Partial<Turn>) => this.figure.attempt(() => this.play(changes));
    return html`<div class="mm-head" aria-live="polite">${summary(match.view.summary)}</div>
      <mm-board .svg=${match.view.svg} .columns=${match.view.columns}
        .onCell=${(cell: number) => play({ cell })}></mm-board>
      <p class="mm-hint mm-remark" aria-live="polite">${
        this.blunder.say ||
        match.say ||
        "Select a cell to move. The numbers come from your heuristic."
      }</p>
      <div class="mm-row mm-section">
        ${select("Opponent", SIDES, turn.engine, (engine) => play({ engine }))}
        ${select("Engine strength", DEPTHS, turn.depth, (depth) => play({ depth }))}
        ${button("New game", () => play({ position: "" }))}</div>
      ${this.survey ? this.renderSurvey(this.survey) : nothing}`;
  }

  private renderSurvey({ positions, depths }: Survey) {
    const showNext = (depth: number, blunders: Survey["depths"][number]["blunders"]) => {
      const place = this.blunder.depth === depth ? (this.blunder.place + 1) % blunders.length : 0;
      const [position, say] = blunders[place] ?? [];
      this.blunder = { depth, place, say: "" };
      const counted = `Blunder ${place + 1} of ${blunders.length}. ${say}`;
      this.figure.attempt(() => this.play({ position, depth, engine: "none" }, counted));
    };
    return html`<div class="mm-section">
      <p class="mm-label">Of all ${positions.toLocaleString("en")} positions, those in which a best-rated move gives away a win or a draw</p>
      <table class="mm-table"><thead><tr><th scope="col">Depth</th><th scope="col">Yours</th>
        <th scope="col">OWL</th><th scope="col">On the board</th></tr></thead>
      <tbody>${depths.map(
        (
          { blunders, owl },
          place,
        ) => html`<tr><th scope="row">${place + 1}</th><td>${blunders.length}</td><td>${owl}</td>
          <td>${blunders.length ? button("Show one", () => showNext(place + 1, blunders)) : nothing}</td></tr>`,
      )}</tbody></table></div>`;
  }
}
