import { html } from "lit";
import { customElement, state } from "lit/decorators.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { button } from "../common/controls";
import { Widget, type WidgetConfig } from "../common/widget";

interface Size {
  branching: number;
  depth: number;
}

interface CostView {
  svg: string;
  value: string;
  rows: [name: string, count: string][];
}

declare module "../solver/messages" {
  interface Jobs {
    "cost.view": [Size, CostView];
  }
}

/** `<minimax-cost>`: how a complete tree grows with its branching factor and depth. */
@customElement("minimax-cost")
export class CostFigure extends Widget<WidgetConfig & Size & { most: number[]; view: CostView }> {
  @state() private size!: Size;
  @state() private view!: CostView;

  protected override begin(): void {
    const { branching, depth, view } = this.config;
    this.size = { branching, depth };
    this.view = view;
  }

  protected override updated(): void {
    this.dataset.value = this.view.value;
    super.updated();
  }

  private slider(label: string, key: keyof Size, least: number, most = least) {
    const slide = (event: Event) => {
      this.size = { ...this.size, [key]: (event.target as HTMLInputElement).valueAsNumber };
      this.latest("view", async () => {
        this.view = await this.ask("cost.view", this.size);
      });
    };
    return html`<label class="mm-slider"><span>${label} = <b>${this.size[key]}</b></span>
      <input type="range" aria-label=${label} min=${least} max=${most} value=${this.size[key]} @input=${slide}></label>`;
  }

  protected override render() {
    const { view, config } = this;
    const openLab = () =>
      this.openInLab("tree", async () => ({
        ...(await this.ask("tree.generate", { ...this.size, seed: 1 })),
        settings: {},
      }));
    return html`${this.renderNotice()}
      <div class="mm-sliders">${this.slider("Branching b", "branching", 2, config.most[0])}
        ${this.slider("Depth d", "depth", 1, config.most[1])}</div>
      <div class="mm-head mm-bare">${this.renderStatus()}</div>
      ${unsafeHTML(view.svg)}
      <dl class="mm-section mm-facts">${view.rows.map(([name, count]) => html`<dt>${name}</dt><dd>${count}</dd>`)}</dl>
      <div class="mm-foot">${config.labs && button("Open in lab", openLab)}</div>`;
  }
}
