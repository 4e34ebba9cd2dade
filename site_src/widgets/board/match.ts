/** "Match": two players play from the position that the game began in. */
import { html, nothing, type TemplateResult } from "lit";
import { button, type Options, select, textField } from "../common/controls";
import { faultIn, LINK_WARNING } from "../common/faults";
import { Solver } from "../solver/client";
import { Stopped } from "../solver/messages";
import type { Jobs, LostGame, MatchView } from "../solver/protocol";
import { same } from "../state/plain";
import { type MatchChoice, PLAYOUTS, PROGRAM, parseMatch, programOf } from "./match-state";
import type { BoardSession } from "./session";
import { boardOf, wentBack } from "./state";

type Input = Jobs["board.match"][0];

const SECONDS = 600;
const DEPTHS = [1, 2, 4, 6];
const GAMES = [10, 20, 100, 400];

/** A match may take minutes, so it is played only when the reader asks, and not for a link. */
export class MatchPanel {
  private readonly sandbox = new Solver("sandbox");
  private run?: { input: Input; soFar?: MatchView };
  private readonly answer = this.host.answerTo(
    () => this.current?.input,
    (input) => {
      const { run } = this;
      const onProgress = (view: MatchView) => {
        if (run) run.soFar = view;
        this.host.requestUpdate();
      };
      const options = { seconds: SECONDS, onProgress };
      if (!input.program) return this.host.ask("board.match", input, options);
      // A program may change anything in its Python, so each match gets a new one.
      this.sandbox.close();
      return this.sandbox.run("board.match", input, options).finally(() => this.sandbox.close());
    },
  );

  constructor(private readonly host: BoardSession) {}

  private get input(): Input {
    const { state } = this.host;
    const format = state.position === state.start ? state.format : "";
    const start = { position: state.start, format, heuristic: "", random: "" as const };
    const { first, second, games, seed } = state.match;
    const program = programOf(state.match) ?? "";
    return { board: boardOf({ ...state, ...start }), first, second, games, seed, program };
  }

  private get current() {
    return this.host.mayRun && same(this.run?.input, this.input) ? this.run : undefined;
  }

  private play(): void {
    const { match } = this.host.state;
    if (programOf(match)) this.host.change({ match: { ...match, linked: false } }, "view");
    this.run = { input: this.input };
    this.answer.retry();
    this.host.requestUpdate();
    this.host.querySelector(".mm-match > [aria-live]")?.scrollIntoView({ block: "nearest" });
  }

  private stop(): void {
    this.host.stop();
    this.sandbox.close();
  }

  /** Ends a program's match once its players or game have changed, or the page is left. */
  dropIfOutdated(): void {
    const isWanted = this.current && this.host.isConnected;
    if (!isWanted && this.sandbox.state !== "idle") this.sandbox.close();
  }

  private replay({ start, line }: LostGame): void {
    const first = { position: start, by: "", move: "", cell: null, isWon: false };
    this.host.apply(wentBack([first, ...line], line.length, this.host.solved.read));
    this.host.showBoard();
  }

  private players(): Options<string> {
    const { heuristics } = this.host.solved.shown;
    const searches = heuristics.flatMap((name, place) =>
      DEPTHS.map((n) => {
        const label = `Looks ${n} ahead${heuristics.length > 1 ? `, ${name}` : ""}`;
        return [place ? `depth:${n}:${name}` : `depth:${n}`, label] as const;
      }),
    );
    const sampling = PLAYOUTS.map((n) => [`mcts:${n}`, `MCTS, ${n} playouts`] as const);
    const own = [PROGRAM, "A program of your own"] as const;
    return [["random", "Random"], ["perfect", "Perfect"], ...searches, ...sampling, own];
  }

  private editor(): unknown {
    const { match } = this.host.state;
    if (programOf(match) === undefined) return nothing;
    const type = (program: string) => this.host.change({ match: { ...match, program } }, "typing");
    return html`<mm-editor .source=${programOf(match)} .line=${this.answer.refusal?.line ?? 0}
        .isWrong=${true} .onSource=${type} .onRun=${() => this.play()}
        .onTravel=${(direction: "undo" | "redo") => this.host.store.travel(direction)}></mm-editor>
      ${match.linked ? html`<p><strong>${LINK_WARNING}</strong></p>` : nothing}`;
  }

  render(): TemplateResult {
    const { match } = this.host.state;
    const { isPending, refusal } = this.answer;
    const view = this.answer.current ?? this.current?.soFar;
    const set = (choice: Partial<MatchChoice>) =>
      this.host.apply([{ match: parseMatch({ ...match, ...choice }) }, "edit"]);
    const player = (label: string, key: "first" | "second") => {
      const known = this.players();
      const all = known.some(([name]) => name === match[key])
        ? known
        : [...known, [match[key], match[key]] as const];
      const menu = select(label, all, match[key], (name) => set({ [key]: name }));
      return html`<label class="mm-field"><span>${label}</span>${menu}</label>`;
    };
    const lengths = [...new Set([...GAMES, match.games])].map((n) => [n, `${n} games`] as const);
    const progress = `game ${(view?.played ?? 0) + 1} of ${match.games}`;
    return html`<div class="mm-section mm-match" role="group" aria-label="Match">
      <p class="mm-label">A match: each random opening is played from both sides</p>
      <div class="mm-row">${player("Player A", "first")}${player("Player B", "second")}</div>
      ${this.editor()}
      <div class="mm-row">${select("Length", lengths, match.games, (games) => set({ games }))}
        ${textField("Seed", String(match.seed), (text) => set({ seed: Number(text) }), 4)}
        ${button(isPending ? "Stop the match" : "Play the match", () => (isPending ? this.stop() : this.play()), true, "mm-primary")}</div>
      ${isPending ? html`<p class="mm-hint">Playing ${progress}…</p>` : nothing}
      ${refusal instanceof Stopped ? html`<p class="mm-hint">Stopped in ${progress}.</p>` : nothing}
      ${refusal && !(refusal instanceof Stopped) ? html`<div role="alert">${faultIn(refusal)}</div>` : nothing}
      <p aria-live=${isPending ? "off" : "polite"}>${view?.played ? html`<strong>${view.say[0]}</strong> ${view.say.slice(1).join(" ")}` : nothing}</p>
      ${
        view?.lost.length
          ? html`<p class="mm-label">Replay ${view.losses > view.lost.length ? `one of the first ${view.lost.length} games` : "a game"} that A lost</p>
            <div class="mm-row">${view.lost.map((game) => button(game.name, () => this.replay(game), !isPending))}</div>`
          : nothing
      }</div>`;
  }
}
