import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { classMap } from "lit/directives/class-map.js";
import { button, menu, menuItem, segments, toggle } from "../common/controls";
import { acceptDrops, fileButton } from "../common/files";
import type { LabTools } from "../common/lab-tools";
import { reveal } from "../common/reveal";
import { isEmbedded } from "../site/embedding";
import { Stopped } from "../solver/messages";
import { census } from "./census";
import { gameChoice } from "./controls";
import { graphSide } from "./graph-side";
import { MatchPanel } from "./match";
import { mctsSide } from "./mcts-side";
import { gameControls, playSide } from "./play-side";
import { openFile } from "./position";
import { proofSide } from "./proof-side";
import { canCount } from "./questions";
import { openRules, rulesSide } from "./rules-side";
import { BoardSession } from "./session";
import { type BoardState, factsOf } from "./state";
import { comparison, treeSide } from "./tree-side";

const PANES = [
  ["board", "Board"],
  ["search", "Analysis"],
] as const;
const TABS = {
  tree: "Tree",
  graph: "Graph",
  mcts: "Monte Carlo",
  compare: "Compare",
  count: "Count",
  match: "Match",
};
const HEART_OF_A_TAB = "mm-stepper, .mm-bars, .mm-census, .mm-match";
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
    if (this.lab) acceptDrops(this, (file) => this.open(file));
  }

  private open(file: File): void {
    (/\.py$/i.test(file.name) ? openRules : openFile)(this, file);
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
    const front = this.mayRun ? this.front : "search";
    // An embed gives all of its pane to the open tab.
    const hasRoom = !isEmbedded || this.isAtGameTab;
    const layout = {
      "mm-panes": !this.guest,
      "mm-board-columns": !!lab,
      "mm-with-rules": this.showsRules && !isEmbedded,
    };
    return html`${lab ? this.renderToolbar(lab) : nothing}
      ${this.renderNotice()}
      <div class=${classMap(layout)} data-front=${this.guest ? nothing : front}>
        ${hasBoard ? playSide(this, status) : nothing}
        <div class=${lab ? "mm-pane" : ""}>${this.showsRules ? rulesSide(this) : nothing}
          ${this.hasAllControls && this.mayRun ? this.renderTabs() : nothing}
          ${this.mayRun ? this.renderViews(hasBoard ? nothing : status) : nothing}
          ${lab && hasBoard && this.mayRun && hasRoom ? gameControls(this) : nothing}</div>
      </div>
      ${this.hasAllControls ? nothing : this.renderFoot()}`;
  }

  /** The views of the position other than its board. */
  private renderViews(status: unknown) {
    const { shown } = this.solved;
    return html`${this.renderSearch(status)}
      <div role="alert">${this.renderFailure()}</div>
      ${this.has("compare") && !shown.hasChance ? comparison(this) : nothing}
      ${this.showsCensus ? census(this) : nothing}
      ${this.has("match") ? this.match?.render() : nothing}`;
  }

  private renderSearch(status: unknown) {
    if (this.solved.showsProof) return proofSide(this);
    if (this.has("mcts")) return mctsSide(this, status);
    if (this.has("graph")) return graphSide(this, status);
    return this.has("tree") ? treeSide(this, status) : nothing;
  }

  private get showsCensus(): boolean {
    return this.has("count") && canCount(this.state, this.solved.shown);
  }

  private get tabs(): [panel: string, label: string][] {
    const { shown } = this.solved;
    const isOffered: Record<string, boolean> = {
      compare: !shown.hasChance,
      count: canCount(this.state, shown),
    };
    return Object.entries(TABS).filter(([panel]) => isOffered[panel] ?? true);
  }

  private get isAtGameTab(): boolean {
    return !this.solved.showsProof && !this.tabs.some(([panel]) => this.has(panel));
  }

  private renderTabs() {
    const isOpen = (panel: string) => this.has(panel) && !this.solved.showsProof;
    return html`<div class="mm-foot mm-tabs" role="group" aria-label="Panels">
      ${this.lab ? toggle("Game", this.isAtGameTab, () => this.showTab()) : nothing}
      ${this.tabs.map(([panel, label]) => toggle(label, isOpen(panel), (on) => this.showTab(on ? panel : undefined)))}</div>`;
  }

  /** The tabs and the proof take turns in one place, with one step. */
  private showTab(panel?: string): void {
    const others = this.state.panels.filter((other) => other !== "why" && !(other in TABS));
    this.change({ panels: panel ? [...others, panel] : others, step: null }, "view");
    const show = () => reveal(this.querySelector(HEART_OF_A_TAB), ".mm-widget");
    this.afterUpdate(show, () => this.dataset.solver !== "busy");
  }

  override showPanel(panel: string, on: boolean): void {
    if (on && (panel === "why" || panel === "rules")) this.front = "search";
    super.showPanel(panel, on);
  }

  override showBoard(): void {
    this.front = "board";
    super.showBoard();
  }

  override runRules(): void {
    super.runRules();
    this.front = "board";
  }

  private renderPaneChoice() {
    const pick = (pane: typeof this.front) => {
      this.front = pane;
    };
    return html`<div class="mm-pane-choice">${segments("In view", PANES, this.front, pick)}</div>`;
  }

  private renderToolbar(lab: LabTools<BoardState>) {
    const opening = [
      fileButton("A board or rules…", (file) => this.open(file), "mm-item"),
      lab.drafts.render(),
    ];
    const hasLines = this.has("lines");
    const switchLines = () => this.showPanel("lines", !hasLines);
    const more = [
      factsOf(this.state).hasOpenLines
        ? menuItem(hasLines ? "Hide the open lines" : "Open lines", switchLines)
        : nothing,
      lab.isFullScreen ? nothing : lab.renderFullScreen(true),
    ];
    return html`<div class="mm-toolbar"><div class="mm-row mm-choices">${gameChoice(this)}</div>
      <div class="mm-row">${lab.renderUndo()}${menu("Open", opening, lab.drafts.onToggle)}${lab.renderShare()}
        ${isEmbedded ? this.renderPaneChoice() : nothing}${menu("More", more)}
        ${lab.isFullScreen ? lab.renderFullScreen() : nothing}</div></div>`;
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
