import { html, nothing, type PropertyValues } from "lit";
import { customElement } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import "../search/picture";
import type { Picture, PictureActions } from "../search/picture";
import "../search/stepper";
import { button, segments, select, textField, toggle } from "../common/controls";
import type { Lab } from "../common/lab";
import type { Drawing, Item } from "../search/types";
import { answerDrawing, toggleCut } from "./answer-picture";
import { renderConventions } from "./course";
import { renderActions, renderFeedback } from "./feedback";
import { renderForms } from "./forms";
import { LEVELS, type Spec } from "./jobs";
import { progress } from "./progress";
import { PracticeSession } from "./session";

/** `<minimax-practice>`: one problem in a lesson, or the whole practice page. */
@customElement("minimax-practice")
export class PracticeFigure extends PracticeSession {
  private drawing!: Drawing;

  private readonly actions: PictureActions = {
    activate: (item, typed) => this.activate(item, typed),
    key: (item, { key }) => {
      const startsValue = /^[-\d.]$/.test(key) && this.view.asked.includes(item.path);
      if (startsValue) this.activate(item, key);
      return startsValue;
    },
  };

  private activate(item: Item, typed?: string): void {
    if (this.view.asked.includes(item.path)) {
      const commit = (text: string) => this.write({ [`value:${item.path}`]: text.trim() });
      this.querySelector<Picture>("mm-picture")?.editValue(item, typed, commit, "Node value");
    } else if (this.view.asksCuts && !item.path) {
      this.querySelector<HTMLElement>('[data-key="value:"]')?.focus();
    } else if (this.view.asksCuts && !typed) {
      this.write(toggleCut(this.answer, item));
    }
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (["view", "answer", "grade", "showsGrade"].some((name) => changed.has(name))) {
      const flagged = (this.showsGrade && this.grade?.nodes) || {};
      this.drawing = answerDrawing(this.view, this.answer, flagged);
    }
  }

  protected override updated(changed?: PropertyValues): void {
    // On a phone the button that opens the solution is far below the picture.
    if (changed?.has("worked") && this.worked) {
      requestAnimationFrame(() =>
        this.querySelector(".mm-main")?.scrollIntoView({ block: "nearest" }),
      );
    }
    this.dataset.kind = this.shown.kind;
    this.dataset.verdict = (this.showsGrade && this.grade?.verdict) || "";
    super.updated();
  }

  protected override render() {
    const { view, lab, isWaiting } = this;
    return html`${lab ? this.renderToolbar(lab) : nothing}${this.renderNotice()}
      <div class="mm-head mm-bare">${this.renderStatus()}</div>
      <div class="mm-columns ${isWaiting ? "mm-waiting" : ""}" aria-busy=${isWaiting}>
        <div class="mm-main">
          ${this.renderTask()}
          ${keyed(this.worked, this.worked ? this.renderWorked(this.worked) : this.renderPicture())}
        </div>
        <div class="mm-side"><div class="mm-section mm-answers">
          ${lab && view.asksCuts ? this.renderWindowsToggle() : nothing}
          ${renderForms(this)}${renderActions(this)}${renderFeedback(this)}</div></div>
      </div>
      ${lab ? this.renderProgress() : this.renderFoot()}`;
  }

  private renderTask() {
    const { task, rules, conventions } = this.view;
    const canChoose = this.lab && Object.keys(conventions).length > 0;
    const chosen = Object.entries(this.doc.settings).filter(([name]) => name in conventions);
    const settings = { ...conventions, ...Object.fromEntries(chosen) };
    return html`<div class="mm-task"><p>${task}</p>
        <p class="mm-hint">${rules.join(" ")} ${canChoose ? this.partToggle("Match my course", "course") : nothing}</p></div>
      ${canChoose && this.has("course") ? renderConventions(settings, (choice) => this.choose(choice)) : nothing}`;
  }

  private renderPicture() {
    const { asked, asksCuts } = this.view;
    let guide = "";
    if (asksCuts)
      guide = "Select an edge, or the node under it, to prune it. Select it again to undo.";
    else if (asked.length) guide = "Select a ? and type its value.";
    if (this.showsGrade && Object.keys(this.grade?.nodes ?? {}).length) {
      guide = "A thick ring marks a mistake, and a dotted ring a step that only follows from one.";
    }
    return html`<mm-picture class=${asksCuts ? "mm-prunable" : "mm-answerable"} ?inert=${this.isWaiting}
        .drawing=${this.drawing} .actions=${this.actions}></mm-picture>
      ${guide && html`<p class="mm-hint mm-guide">${guide}</p>`}`;
  }

  private renderWorked(worked: Drawing) {
    const goTo = (step: number) => {
      this.step = step;
    };
    return html`<mm-picture .drawing=${worked} .step=${this.step}></mm-picture>
      <mm-stepper .steps=${worked.steps} .step=${this.step} .onStep=${goTo}></mm-stepper>`;
  }

  private renderWindowsToggle() {
    const set = (windows: boolean) => this.open({ ...this.doc, windows });
    return html`<div>${toggle("Enter α and β too", this.doc.windows, set)}</div>`;
  }

  private renderToolbar(lab: Lab<Spec>) {
    const { doc, config } = this;
    const pickKind = (kind: string) =>
      this.open(doc.text && kind !== "owl" ? { ...doc, kind } : this.generated({ kind }));
    const levels = doc.text ? [[0, "Your tree"] as const, ...LEVELS] : LEVELS;
    const pickLevel = (level: number) => level && this.open(this.generated({ level }));
    return html`<div class="mm-toolbar">
      <div class="mm-kinds">${segments("Kind of problem", config.kinds, doc.kind, pickKind)}</div>
      <div class="mm-row mm-choices">${select("Level", levels, doc.text ? 0 : doc.level, pickLevel)}
        ${button("New problem", () => this.next())}</div>
      <div class="mm-row">${lab.renderShare()}${lab.renderFullScreen()}</div></div>`;
  }

  private renderProgress() {
    const { kind, level, seed, text } = this.doc;
    const { solved, alone } = progress.tally(kind, level);
    const pickSeed = (typed: string) =>
      this.open(this.generated({ seed: /^\d+$/.test(typed.trim()) ? Number(typed) : -1 }));
    const tally = solved
      ? `${solved} solved at level ${level}, ${alone} at the first try without help`
      : `None solved yet at level ${level}`;
    return html`<div class="mm-foot mm-progress">
      <span class="mm-hint">${text ? "Your own tree does not count towards your progress" : tally}</span>
      ${text ? nothing : textField("Problem number", String(seed), pickSeed, 5)}</div>`;
  }

  private renderFoot() {
    const more = () => this.openInLab("../practice", () => this.linkContent());
    return this.config.labs
      ? html`<div class="mm-foot">${button("More practice", more)}</div>`
      : nothing;
  }
}
