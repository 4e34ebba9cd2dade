import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { classMap } from "lit/directives/class-map.js";
import { button, menu, segments } from "../common/controls";
import { acceptDrops } from "../common/files";
import type { LabTools } from "../common/lab-tools";
import { reveal } from "../common/reveal";
import { isEmbedded } from "../site/embedding";
import { Stopped } from "../solver/messages";
import { census } from "./census";
import { gameChoice } from "./controls";
import { graphSide } from "./graph-side";
import { MatchPanel } from "./match";
import { mctsSide } from "./mcts-side";
import { playSide } from "./play-side";
import { openFile } from "./position";
import { proofSide } from "./proof-side";
import { canCount } from "./questions";
import { openRules, rulesSide } from "./rules-side";
import { BoardSession } from "./session";
import { type BoardState, factsOf } from "./state";
import { comparison, treeSide } from "./tree-side";

const PANES = [
  ["board", "Board"],
  ["search", "Search"],
  ["settings", "Settings"],
] as const;
const SEARCHES = ["tree", "graph", "mcts"];
const TREE_PANELS = [...SEARCHES, "compare", "why", "count", "rules", "match"];
const NO_EDITOR = "The editor could not be loaded. Check your connection, and reload the page.";

/** `<minimax-board>`: a board in a lesson, or the whole board lab. */
@customElement("minimax-board")
export class BoardFigure extends BoardSession {
  /** A narrow embed has room for one pane at a time. */
  @state() private front: (typeof PANES)[number][0] = "board";
  /** The editor is larger than all the rest, so it is loaded only when it is first on show. */
  private editor?: Promise<unknown>;
  private match?: MatchPanel;

  protected override begin(): void {
    super.begin();
    this.match = new MatchPanel(this);
    const open = (file: File) => (/\.py$/i.test(file.name) ? openRules : openFile)(this, file);
    if (this.lab) acceptDrops(this, open);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.match?.dropIfOutdated();
  }

  protected override updated(): void {
    super.updated();
    this.match?.dropIfOutdated();
    if (!this.querySelector("mm-editor")) return;
    this.editor ??= import("../code/editor").catch(() => {
      this.notice = NO_EDITOR;
    });
  }

  protected override render() {
    const { lab } = this;
    const status = this.renderStatus();
    const hasBoard = this.has("board");
    const hasColumns = lab && this.hasSearchPane;
    const layout = {
      "mm-panes": !this.guest,
      "mm-board-columns": !!hasColumns,
      "mm-from-rules": !!lab && !isEmbedded && !!factsOf(this.state).source,
      "mm-with-rules": this.showsRules && !isEmbedded,
    };
    return html`${lab ? this.renderToolbar(lab) : nothing}
      ${this.renderNotice()}
      <div class=${classMap(layout)} data-front=${this.guest ? nothing : this.paneInFront}>
        ${hasBoard ? playSide(this, status) : nothing}
        <div class=${hasColumns ? "mm-pane" : ""}>${this.showsRules ? rulesSide(this) : nothing}
          ${this.mayRun ? this.renderViews(hasBoard ? nothing : status) : nothing}</div>
      </div>
      ${this.hasAllControls ? nothing : this.renderFoot()}`;
  }

  /** The views of the position other than its board. */
  private renderViews(status: unknown) {
    const { showsProof, shown } = this.solved;
    const tree = () => (this.has("tree") ? treeSide(this, status) : nothing);
    const graph = () => (this.has("graph") ? graphSide(this, status) : tree());
    const search = () => (this.has("mcts") ? mctsSide(this, status) : graph());
    return html`${showsProof ? proofSide(this) : search()}
      <div role="alert">${this.renderFailure()}</div>
      ${this.has("compare") && !shown.hasChance ? comparison(this) : nothing}
      ${this.showsCensus ? census(this) : nothing}
      ${this.has("match") ? this.match?.render() : nothing}`;
  }

  private get showsCensus(): boolean {
    return this.has("count") && canCount(this.state, this.solved.shown);
  }

  override showPanel(panel: string, on: boolean): void {
    if (on && TREE_PANELS.includes(panel)) this.front = "search";
    if (on && SEARCHES.includes(panel)) {
      // They take turns in one place, with one step.
      for (const other of SEARCHES) if (other !== panel) super.showPanel(other, false);
      super.showPanel("why", false);
      this.change({ step: null }, "view");
    }
    super.showPanel(panel, on);
    // It lies under the tree, and so may be off the screen.
    const show = () => reveal(this.querySelector(".mm-census"), ".mm-widget");
    if (on && panel === "count") this.afterUpdate(show, () => !this.solved.census.isPending);
    const showMatch = () => reveal(this.querySelector(".mm-match"), ".mm-widget");
    if (on && panel === "match") this.afterUpdate(showMatch);
  }

  override showBoard(): void {
    this.front = "board";
    super.showBoard();
  }

  private get hasSearchPane(): boolean {
    if (this.solved.showsProof || this.showsRules || this.showsCensus) return true;
    if (this.has("match")) return true;
    return SEARCHES.some((panel) => this.has(panel)) || (isEmbedded && this.has("compare"));
  }

  private get paneInFront() {
    if (!this.mayRun) return "search";
    return this.front === "search" && !this.hasSearchPane ? "board" : this.front;
  }

  override runRules(): void {
    super.runRules();
    this.front = "board";
  }

  private renderPaneChoice() {
    const panes = PANES.filter(([pane]) => pane !== "search" || this.hasSearchPane);
    const pick = (pane: typeof this.front) => {
      this.front = pane;
    };
    return html`<div class="mm-pane-choice">${segments("In view", panes, this.paneInFront, pick)}</div>`;
  }

  private renderToolbar(lab: LabTools<BoardState>) {
    return html`<div class="mm-toolbar"><div class="mm-row mm-choices">${gameChoice(this)}</div>
      <div class="mm-row">${isEmbedded ? this.renderPaneChoice() : nothing}${menu("Drafts", lab.drafts.render(), lab.drafts.onToggle)}${lab.renderShare()}</div>
      <div class="mm-row">${lab.renderUndo()}${lab.renderFullScreen()}</div></div>`;
  }

  private renderFailure() {
    const { failures } = this.solved;
    if (!failures.length) return nothing;
    const retry = () => this.tryAgain();
    const fault = failures.find((failure) => !(failure instanceof Stopped));
    return fault
      ? html`<p class="mm-error mm-offering">${fault.message} ${button("Try again", retry)}</p>`
      : html`<div class="mm-row mm-remark"><p class="mm-hint">Stopped before the result came.</p>
          ${button("Go on", retry)}</div>`;
  }

  private renderFoot() {
    return html`<div class="mm-foot">
      <span class="mm-hint">${this.has("tree") ? "Select a board to expand it" : ""}</span>
      ${this.isChanged ? button("Reset", () => this.reset()) : nothing}
      ${this.config.labs ? button("Open in lab", () => this.openInLab("board", () => this.linkContent())) : nothing}</div>`;
  }
}
