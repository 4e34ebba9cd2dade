/** The choices of game, opponent and search tree. */

import { html, nothing, type TemplateResult } from "lit";
import { GAMES } from "../../.build/games";
import { button, type Options, segments, select, textField, toggle } from "../common/controls";
import { ALGORITHM_CHOICES } from "../search/algorithms";
import { PLAYOUTS } from "./match-state";
import type { BoardSession } from "./session";
import {
  type BoardState,
  chosen,
  entered,
  factsOf,
  newGame,
  OWN,
  otherGame,
  otherSize,
  titleOf,
  withRule,
} from "./state";

const CHANGED = "changed";

function gameMenu(session: BoardSession): TemplateResult {
  const { state } = session;
  const all = Object.entries(GAMES).map(([game, { title }]) => [game, title] as const);
  const builtIn = all.filter(([game]) => !factsOf({ game }).source);
  const shelf = all.filter(([game]) => factsOf({ game }).source);
  // Changed rules are listed apart, so that the game itself can be chosen again.
  const isChanged = state.source !== null && state.game !== OWN;
  if (isChanged) shelf.push([CHANGED, titleOf(state)]);
  const pick = (game: string) => game !== CHANGED && session.apply(otherGame(state, game));
  const groups = { "Rules that you can change": shelf };
  return select("Game", builtIn, isChanged ? CHANGED : state.game, pick, groups);
}

function depths(most: number, now: number | null, label: (depth: number) => string) {
  const all = Array.from({ length: Math.max(most, now ?? 0) }, (_, place) => place + 1);
  return all.map((depth) => [depth, label(depth)] as const);
}

export function gameChoice(session: BoardSession): TemplateResult {
  const { state } = session;
  const { read, shown } = session.solved;
  // A typed picture has a size of its own, which only the core knows.
  const size = session.solved.isSameGame ? shown.size : state.size;
  const { sizes: listed, hasMisere, hasAmounts, startsFromPosition, example } = factsOf(state);
  const labels = { ...listed, [size]: listed[size] ?? (size.replace("x", " × ") || "…") };
  const sizes = Object.entries(labels);
  const setMisere = (on: boolean) => session.apply(withRule(state, { misere: on }, read));
  const setTake = (take: string) => session.apply(withRule(state, { take: take.trim() }, read));
  return html`${gameMenu(session)}
    ${Object.keys(listed).length && state.source === null ? select("Size", sizes, size, (size) => session.apply(otherSize(size))) : nothing}
    ${hasMisere ? toggle("Last stone loses", state.misere || !!read?.misere, setMisere) : nothing}
    ${startsFromPosition ? textField("Start", state.start, (text) => session.apply(entered(text, "new")), 6, example) : nothing}
    ${hasAmounts ? textField("Take", (read?.namesRule && read.take) || state.take, setTake, 8, "any, or 1-3") : nothing}
    ${newGameButton(session)}`;
}

function newGameButton(session: BoardSession): TemplateResult {
  return button("New game", () => session.apply(newGame(session.state, session.solved.read)));
}

export function opponentChoice(session: BoardSession): TemplateResult {
  const { state } = session;
  const view = session.solved.shown;
  const choose = (choice: Partial<BoardState>) => session.apply(chosen(choice));
  const sides: Options<BoardState["engine"]> = [
    ["none", "You play both sides"],
    ["min", `You play ${view.sides[0]}`],
    ["max", `You play ${view.sides[1]}`],
  ];
  // Whether the engine solves a game from rules shows only once it has tried.
  const { last } = session.solved.values;
  const isSolved =
    session.solved.isOfThisGame(last?.input.board) && last?.output.findings?.verdict.proved;
  const isPerfect = view.isAlwaysSolved || (factsOf(state).source && isSolved);
  const strengths: Options<number | null | string> = [
    [null, isPerfect ? "Perfect play" : "Strongest play"],
    ...depths(9, state.depth, (n) => `Looks ${n} ahead`),
    ...PLAYOUTS.map((n) => [`mcts:${n}`, `MCTS, ${n} playouts`] as const),
    ["random", "Random"],
  ];
  const setSide = (engine: BoardState["engine"]) =>
    choose({ engine, random: state.random && engine !== "none" ? engine : "" });
  const setStrength = (strength: number | null | string) => {
    const playouts = PLAYOUTS.find((n) => strength === `mcts:${n}`) ?? 0;
    const depth = typeof strength === "number" ? strength : null;
    if (strength !== "random") choose({ depth, playouts, random: "" });
    else choose({ depth, playouts, random: state.engine === "max" ? "max" : "min" });
  };
  const strength = state.playouts ? `mcts:${state.playouts}` : state.depth;
  // Perfect play asks no heuristic, and a figure about open lines keeps to the one that they make.
  const offersHeuristics = session.hasAllControls
    ? !isPerfect || state.depth !== null || session.has("tree") || session.has("compare")
    : !factsOf(state).hasOpenLines;
  const heuristics = view.heuristics.map((name) => [name, `Heuristic: ${name}`] as const);
  return html`${select("Opponent", sides, state.engine, setSide)}
    ${select("Engine strength", strengths, state.random ? "random" : strength, setStrength)}
    ${
      heuristics.length > 1 && session.solved.isSameGame && offersHeuristics
        ? select("Heuristic", heuristics, state.heuristic || heuristics[0]?.[0], (heuristic) =>
            choose({ heuristic: heuristic === view.heuristics[0] ? "" : heuristic }),
          )
        : nothing
    }
    ${session.guest ? newGameButton(session) : nothing}`;
}

export function treeChoice(session: BoardSession): TemplateResult {
  const { state } = session;
  const choose = (choice: Partial<BoardState>) => session.apply(chosen(choice));
  const levels = depths(
    session.hasAllControls ? 9 : 3,
    state.treeDepth,
    (depth) => `Depth ${depth}`,
  );
  return html`${select("Tree depth", levels, state.treeDepth, (treeDepth) => choose({ treeDepth }))}
    ${toggle("Fold symmetric moves", state.symmetry, (symmetry) => choose({ symmetry }))}
    ${
      session.hasAllControls
        ? segments("Algorithm", ALGORITHM_CHOICES, state.algorithm, (algorithm) =>
            choose({ algorithm }),
          )
        : nothing
    }`;
}

/** How the tree scores a finished game. */
export function winChoice(session: BoardSession): TemplateResult {
  const { win, sooner } = session.state;
  const choose = (choice: Partial<BoardState>) => session.apply(chosen(choice));
  const usual: Options<string> = [
    ["", "Above estimates"],
    ["1", "±1"],
    ["10", "±10"],
  ];
  // An exam that gives ±1 or ±10 takes nothing off for a slow win.
  const pick = (win: string) => choose({ win, sooner: !win });
  return html`<div class="mm-form"><p class="mm-label">A win counts</p>
    ${segments("A win counts", usual, win, pick)}
    ${textField("Another number", usual.some(([known]) => known === win) ? "" : win, (text) => pick(text.trim()))}
    ${toggle("Sooner is better", sooner, (sooner) => choose({ sooner }))}</div>`;
}
