import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { button, type Options, segments, select, textField, toggle } from "../common/controls";
import { download } from "../common/files";
import { Widget, type WidgetConfig } from "../common/widget";
import type { Settings } from "../search/types";
import { renderConventions } from "./course";
import { LEVELS } from "./jobs";
import { progress } from "./progress";

interface Sheet {
  kinds: string[];
  level: number;
  variants: number;
  seed: number;
  title: string;
  settings: Partial<Settings>;
  windows: boolean;
}

declare module "../solver/messages" {
  interface Jobs {
    "worksheet.preview": [{ sheet: Sheet; solved: boolean }, { text: string }];
    "worksheet.export": [{ sheet: Sheet; kind: string; solved: boolean }, { text: string }];
  }
}

interface WorksheetConfig extends WidgetConfig {
  sheet: Sheet;
  kinds: Options<string>;
  mostVariants: number;
}

const PARTS = [
  [false, "Worksheet"],
  [true, "Answer key"],
] as const;
const EXPORT_SECONDS = 180;

/** `<minimax-worksheet>`: choose problems, see the first variant, and print or save them all. */
@customElement("minimax-worksheet")
export class WorksheetFigure extends Widget<WorksheetConfig> {
  @state() private sheet!: Sheet;
  @state() private solved = false;
  @state() private preview = "";

  protected override begin(): void {
    this.sheet = this.config.sheet;
    this.preview = this.querySelector("iframe")?.srcdoc ?? "";
    const { course } = progress;
    if (this.config.lab && Object.keys(course).length) this.choose(course);
  }

  private choose(choice: Partial<Settings>): void {
    this.change({ settings: { ...this.sheet.settings, ...choice } });
  }

  private change(changes: Partial<Sheet>, solved = this.solved): void {
    this.sheet = { ...this.sheet, ...changes };
    this.solved = solved;
    this.latest("preview", async () => {
      const { text } = await this.ask("worksheet.preview", {
        sheet: this.sheet,
        solved: this.solved,
      });
      this.preview = text;
      this.notice = "";
    });
  }

  private export(kind: string, use: (text: string, name: string) => void): void {
    const { sheet, solved } = this;
    this.work(async () => {
      const input = { sheet, kind, solved };
      const { text } = await this.ask("worksheet.export", input, { seconds: EXPORT_SECONDS });
      use(text, `worksheet${solved ? "-key" : ""}.${kind}`);
    });
  }

  /** From a frame of its own, so that none of the site is on the paper. */
  private print(text: string): void {
    this.querySelector(".mm-printed")?.remove();
    const frame = Object.assign(document.createElement("iframe"), {
      className: "mm-printed",
      title: "All variants, for printing",
      srcdoc: text,
      onload: () => frame.contentWindow?.print(),
    });
    this.append(frame);
  }

  protected override render() {
    const { sheet, config } = this;
    const save = (kind: string) => () => this.export(kind, (text, name) => download(name, text));
    const setCourse = (choice: Partial<Settings>) => {
      progress.chooseCourse(choice);
      this.choose(choice);
    };
    return html`<div class="mm-toolbar">
        <div class="mm-row" role="group" aria-label="Kinds of problem">${config.kinds.map(
          ([kind, label]) =>
            toggle(label, sheet.kinds.includes(kind), (on) => this.include(kind, on)),
        )}</div>
        <div class="mm-row">
          ${select("Level", LEVELS, sheet.level, (level) => this.change({ level }))}
          ${this.numberField("Variants", "variants", 1, config.mostVariants)}
          ${this.numberField("Seed", "seed", 0)}
          ${textField("Title", sheet.title, (title) => this.change({ title }), 18)}</div>
        <div class="mm-row">
          ${toggle("Ask for α and β", sheet.windows, (windows) => this.change({ windows }))}
          ${this.partToggle("Match my course", "course")}</div></div>
      ${this.has("course") ? renderConventions(sheet.settings, setCourse) : nothing}
      ${this.renderNotice()}
      <div class="mm-row mm-sheet-actions">
        ${segments("Part", PARTS, this.solved, (solved) => this.change({}, solved))}
        <span class="mm-grow"></span>
        <div class="mm-row">
          ${button("Print", () => this.export("html", (text) => this.print(text)), true, "mm-primary")}
          ${button("Save HTML", save("html"))}${button("Save LaTeX", save("tex"))}</div></div>
      <div class="mm-head mm-bare">${this.renderStatus()}</div>
      ${
        // A new frame each time, as loading into the old one would add to the browser's history.
        keyed(
          this.preview,
          html`<iframe class="mm-sheet" title="The first variant" .srcdoc=${this.preview}></iframe>`,
        )
      }`;
  }

  private include(kind: string, on: boolean): void {
    const kinds = this.config.kinds
      .map(([name]) => name)
      .filter((name) => (name === kind ? on : this.sheet.kinds.includes(name)));
    this.change({ kinds });
  }

  private numberField(label: string, key: "variants" | "seed", least: number, most = 999_999_999) {
    const commit = (event: Event) =>
      this.change({ [key]: (event.target as HTMLInputElement).valueAsNumber || 0 });
    return html`<label class="mm-field"><span>${label}</span><input type="number" min=${least}
      max=${most} value=${this.sheet[key]} @change=${commit}></label>`;
  }
}
