import { html, nothing, type PropertyValues } from "lit";
import { customElement } from "lit/decorators.js";
import { acceptDrops } from "../common/files";
import { prunes } from "../search/algorithms";
import { renderCode } from "../search/code";
import "../search/picture";
import type { Picture, PictureActions } from "../search/picture";
import "../search/stepper";
import { button, summary } from "../common/controls";
import { conventionChoice, renderRules } from "../common/course";
import { LATEST_EDITION } from "../practice/jobs";
import type { DrawnItem } from "../solver/protocol";
import type { Change } from "../state/store";
import { renderRound } from "./counts";
import { renderExamAnswer } from "./exam-answer";
import { FileOpener } from "./file-opener";
import { editByKey, renderInspector } from "./inspector";
import { renderMatrixGame } from "./matrix";
import { NewTree } from "./new-tree";
import { renderUnknowns, renderWindow } from "./number-lines";
import { ProgramRunner } from "./program";
import {
  renderQuestion,
  renderReading,
  renderRemedies,
  renderShapeField,
  renderWayToReading,
} from "./reading";
import { TreeSession } from "./session";
import { algorithmChoice, depthChoice, formChoice, renderCourse, renderOrder } from "./settings";
import { StrategyPanel } from "./strategies";
import "./text-box";
import type { TextBox } from "./text-box";
import { renderToolbar } from "./toolbar";
import {
  opponentChoice,
  renderBounds,
  renderPasses,
  renderPayoffRemarks,
  renderStartingWindow,
  variantRules,
} from "./variants";

const UNREAD = "There is nothing to draw. The note under the text says why.";
const SELECT_LEAF = "Select a leaf to see how far it can move.";
const SELECT_BRANCH = "Select a node to see how it depends on the unknown.";
const LOADING = "Your tree is drawn once Python has loaded.";

/** `<minimax-tree>`: a figure in a lesson, or the whole tree lab. */
@customElement("minimax-tree")
export class TreeFigure extends TreeSession {
  readonly program = new ProgramRunner(this);
  private readonly strategies = new StrategyPanel(this);
  private readonly newTree = new NewTree(this);
  private readonly files = new FileOpener(this, this.newTree);

  private readonly actions: PictureActions = {
    select: (item) => {
      if (this.lab || this.asksWhatIf) this.selected = item?.path;
    },
    point: (item) => {
      const box = this.querySelector<TextBox>("mm-text-box");
      if (box) box.pointedAt = item?.path;
    },
    activate: (item, typed) => this.activate(item, typed),
    key: (item, event) => !!this.lab && editByKey(this, item, event),
  };

  protected override begin(): void {
    super.begin();
    const { strategies, order, answer } = this.config;
    const svg = this.querySelector("svg")?.outerHTML ?? "";
    if (strategies)
      this.strategies.answer.give({ ...strategies, drawing: { ...strategies.drawing, svg } });
    if (order) this.order.give(order);
    if (answer) this.examAnswer.give(answer);
    if (this.lab) acceptDrops(this, (file) => this.files.open(file));
    this.resume();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    if (!this.lab) return;
    this.listen(this, "keydown", (event: KeyboardEvent) => this.newTree.onStrayKey(event));
    // A reader who has just taken a screenshot pastes it without first clicking anywhere.
    this.listen(document, "paste", (event: ClipboardEvent) => this.files.onPaste(event));
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.program.stop();
  }

  override stop(): void {
    super.stop();
    this.program.stop();
  }

  private activate(item: DrawnItem, typed?: string): void {
    const lacksEstimate = this.isUnfinished && !this.newTree.isOpen && item.parent >= 0;
    if (item.kind === "gap" || item.folded) {
      this.toggleFold(item);
    } else if (item.kind === "leaf" ? !this.newTree.pick(item.path, typed) : lacksEstimate) {
      const commit = (text: string) => this.edit("value", text, item.path);
      this.querySelector<Picture>("mm-picture")?.editValue(
        item,
        typed,
        commit,
        item.kind === "leaf" ? undefined : "Estimate to type",
      );
    }
  }

  protected override afterEdit(): void {
    this.newTree.outlastEdit();
  }

  protected override willUpdate(changed: PropertyValues): void {
    this.newTree.followText();
    super.willUpdate(changed);
  }

  protected override updated(): void {
    this.newTree.afterUpdate();
    super.updated();
  }

  protected override render() {
    const { lab, view, asked } = this;
    if (asked && !this.newTree.isOpen) return this.renderFrame(renderQuestion(this, asked));
    if (view.kind === "matrix" && !this.hasNoPicture && !this.newTree.isOpen)
      return this.renderWithoutSearch(renderMatrixGame(this, view.matrix));
    if (this.isOnlyDrawn && !this.hasNoPicture && !this.newTree.isOpen)
      return this.renderWithoutSearch(this.renderSearch());
    return this.renderFrame(html`
          ${this.showsStrategies ? this.strategies.render(this.renderHowRead()) : this.renderSearch()}
          ${
            this.problem && !this.showsText
              ? html`<p class="mm-error" role="alert">${this.problem.message}</p>${renderRemedies(this)}`
              : nothing
          }
          ${lab ? this.renderPanelToggles() : this.renderLessonControls()}
          ${this.has("answer") ? renderExamAnswer(this) : nothing}
          ${this.has("order") && !this.isUnfinished && !this.tree.payoffs ? renderOrder(this) : nothing}
          ${lab && this.has("course") ? renderCourse(this) : nothing}`);
  }

  /** One template for a tree and a matrix, so that the text box keeps its focus between them. */
  private renderFrame(main: unknown) {
    const { lab } = this;
    const hasSide = this.showsText || this.showsCode;
    return html`${renderToolbar(this, this.newTree, this.files)}${this.renderNotice()}${this.files.renderRefusal()}
      <div class="mm-panes ${hasSide ? (this.showsCode ? "mm-columns" : "mm-columns mm-narrow-side") : ""}">
        <div class="mm-main mm-pane">${main}
        </div>
        ${hasSide ? this.renderSide() : nothing}
      </div>
      ${lab ? nothing : this.renderFoot()}`;
  }

  private get asksWhatIf(): boolean {
    return this.has("what-if") || !!this.unknowns;
  }

  /** A matrix game or a graph, to which none of a tree's controls and panels apply. */
  private renderWithoutSearch(result: unknown) {
    return this.renderFrame(
      html`${result}
        ${this.problem && !this.showsText ? html`<p class="mm-error" role="alert">${this.problem.message}</p>` : nothing}
        ${this.lab && !this.has("text") ? html`<div class="mm-row mm-section">${this.panelToggle("Text", "text")}</div>` : nothing}`,
    );
  }

  private get showsStrategies(): boolean {
    return this.has("strategies") && !this.isUnfinished && !this.newTree.isOpen;
  }

  /** An error in the text is shown in the text. */
  private get showsText(): boolean {
    const isUnread = !!this.picture.problem && this.state.text !== this.shown.text;
    return this.has("text") || isUnread || !!this.asked;
  }

  private renderHowRead() {
    const { settings, view } = this;
    if (view.kind === "counts") return [renderRules({}, view, view.rules), renderReading(this)];
    if (this.isGraph) return [renderRules({ root: settings.root }, this.tree), renderReading(this)];
    const isPruning = prunes(settings.algorithm) && !this.showsStrategies && !this.tree.payoffs;
    const rules = isPruning ? settings : { ...settings, cutoff: undefined, fail: undefined };
    return [
      renderRules(rules, this.picture.current && this.tree, variantRules(this)),
      renderReading(this),
    ];
  }

  /** The class of all that comes with the picture. */
  private get age(): string {
    if (this.hasNoPicture) return "mm-absent";
    return this.picture.current && !this.hasTurns ? "" : "mm-stale";
  }

  private get showsCode(): boolean {
    return this.has("code") && !this.has("strategies") && this.hasSearch;
  }

  private renderSearch() {
    const { view, tree, step, newTree, age } = this;
    const isBehind = this.picture.isPending || this.hasTurns;
    const isWaiting = isBehind && this.solver.state !== "ready";
    const goTo = (next: number) => this.goTo(next);
    const isOld = isWaiting || this.picture.problem || newTree.awaitsShape;
    const hasWindow = this.lab ? this.has("steps") && !newTree.isOpen : this.has("window");
    const actions = this.isOnlyDrawn ? { point: this.actions.point } : this.actions;
    const pictureAge = isOld && !this.hasNoPicture ? "mm-behind" : age;
    // With the theme's rules for tables, a change of class would restyle every shape at each edit.
    const isStale = pictureAge === "mm-stale";
    return html`<div class="mm-head">${summary(this.headline(isWaiting), isBehind && !isWaiting)}${this.renderStatus()}</div>
      ${this.renderHowRead()}
      ${this.hasNoPicture && !this.asked ? html`<p class="mm-hint mm-no-picture">${this.picture.problem ? UNREAD : LOADING}</p>` : nothing}
      <mm-picture class=${isStale ? "" : pictureAge} ?data-stale=${isStale} .drawing=${tree} .step=${step}
        .selected=${this.selected} .current=${newTree.currentLeaf} .actions=${this.showsAnother ? {} : actions}></mm-picture>
      ${this.lab && !this.isOnlyDrawn && (!newTree.isOpen || this.selectedItem) ? renderInspector(this, newTree) : nothing}
      ${renderUnknowns(this)}${newTree.render()}
      ${hasWindow && "window" in view && view.window ? renderWindow(view.window, step, view.settings.cutoff === "strict", age) : nothing}
      ${this.has("steps") && !newTree.isOpen ? html`<mm-stepper class=${age} .steps=${tree.steps} .step=${step} .onStep=${goTo}></mm-stepper>` : nothing}
      ${renderPayoffRemarks(this, age)}${renderBounds(this)}${renderStartingWindow(this)}
      ${renderPasses(this, age)}${renderRound(this, age)}`;
  }

  private headline(isWaiting: boolean): string[] {
    if (this.picture.problem) return this.unsolved;
    if (isWaiting) return ["Waiting", "your change is kept"];
    return this.step === this.lastStep
      ? this.view.summary
      : [`Step ${this.step} of ${this.lastStep}`];
  }

  private renderLessonControls() {
    const controls = [
      this.has("algorithm") && algorithmChoice(this),
      this.has("depth") && depthChoice(this),
      this.has("opponent") && opponentChoice(this),
      this.has("cutoff") &&
        conventionChoice("cutoff", this.settings, (choice) => this.choose(choice)),
      this.asksWhatIf &&
        html`<p class="mm-hint" aria-live="polite">${this.whatIfSay ?? (this.unknowns ? SELECT_BRANCH : SELECT_LEAF)}</p>`,
    ].filter(Boolean);
    return controls.length ? html`<div class="mm-row mm-section">${controls}</div>` : nothing;
  }

  private practise(): void {
    this.openInLab("../practice", async () => {
      const { text } = this.state;
      const { settings } = await this.presentView();
      const search = prunes(settings.algorithm) ? "alphabeta" : "values";
      const kind = this.has("strategies") ? "strategies" : search;
      const tree = { text, settings, edition: LATEST_EDITION };
      const spec = { ...tree, kind, level: 1, seed: 1, windows: false };
      return { ...tree, kind: (await this.ask("practice.kind", { spec })).text };
    });
  }

  private renderPanelToggles() {
    if (!this.hasSearch) return nothing;
    return html`<div class="mm-row mm-section" role="group" aria-label="Panels">
      ${this.panelToggle("Exam answer", "answer")}${this.panelToggle("Match my course", "course")}${this.tree.payoffs ? nothing : this.panelToggle("Move order", "order")}
      ${this.config.labs ? button("Practise this tree", () => this.practise(), !this.problem && !this.isUnfinished) : nothing}
      <span class="mm-grow mm-wide"></span>
      <div class="mm-group">${this.panelToggle("Text", "text")}${this.panelToggle("Code", "code")}</div></div>`;
  }

  private renderSide() {
    const { tree } = this;
    const showsCode = this.showsCode && !this.asked;
    const marks = this.picture.current && tree.marks;
    const onText = (text: string, how: Change) => this.type(text, how);
    return html`<div class="mm-side mm-pane">
      ${
        this.showsText
          ? html`<div class="mm-section">
              <mm-text-box .text=${this.state.text} .problem=${this.problem} .marks=${marks} .onText=${onText}></mm-text-box>
              ${this.renderUnderText()}
            </div>`
          : nothing
      }
      ${showsCode ? renderCode(tree.source, tree.steps, this.step, this.age) : nothing}
      ${showsCode && this.has("form") ? html`<div class="mm-row mm-section">${formChoice(this)}</div>` : nothing}</div>`;
  }

  private renderUnderText() {
    const { lab, view, tree, asked, hasNoPicture } = this;
    if (asked?.isQuestion) return renderWayToReading(this, "There is a question about this text.");
    if (this.problem) return renderRemedies(this);
    const hasOther = lab && !hasNoPicture && view.reading.ambiguities.length;
    return html`<p class="mm-hint ${hasNoPicture ? "mm-absent" : ""}">Read as ${view.reading.title}. ${tree.legend}</p>
      ${hasOther ? renderWayToReading(this, "It has another reading.") : nothing}
      ${view.reading.isRow ? renderShapeField(this) : nothing}`;
  }

  private renderFoot() {
    // The lab has panels of its own, and opens on strategies if a link has any.
    const strategies = this.has("strategies") ? this.state.strategies : undefined;
    const openLab = () =>
      this.openInLab("tree", () => ({ ...this.linkContent(), panels: undefined, strategies }));
    return html`<div class="mm-foot">
      <span class="mm-hint">${this.has("strategies") || !this.hasSearch ? "" : "Select a leaf to edit"}</span>
      ${this.isChanged ? button("Reset", () => this.reset()) : nothing}
      ${this.panelToggle("Text", "text")}
      ${this.has("steps") && this.hasSearch ? this.panelToggle("Code", "code") : nothing}
      ${this.config.labs ? button("Open in lab", openLab) : nothing}</div>`;
  }
}
