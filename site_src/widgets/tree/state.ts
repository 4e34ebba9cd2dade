/** All that a reader of a tree has set, and what each of their actions makes of it. */
import { knownAlgorithm } from "../search/algorithms";
import type { FormatOffer, Settings, StrategyState } from "../solver/protocol";
import { type Rules, unusual } from "../state/course";
import { storedSettings, withoutFormat, withoutStored, withShape } from "../state/format";
import { parseStepped, type StateKind, type Stepped, withPanel } from "../state/kind";
import { entriesWhere, isFlat, isRecord } from "../state/plain";
import type { Change } from "../state/store";

export type Side = "max" | "min";

export interface TreeState extends Stepped {
  text: string;
  /** The rules of this document alone. The others come from its text, or else from the course. */
  settings: Partial<Settings>;
  /** Tells this state from those of releases that never asked how a text is meant. */
  asks: true;
  /** What the offer called the reading that the reader chose. */
  choice?: string;
  /** The reader's last choice, which the next document starts with. */
  algorithm: Settings["algorithm"];
  /** A tree from a link rests on the usual rules, where another rests on the reader's course. */
  hasOwnRules?: boolean;
  strategies: StrategyState;
  /** Where the reader has dragged a matrix game's plot to. Without it, the best place. */
  probability?: string;
}

export type Update = [changes: Partial<TreeState>, how: Change];

export const TREE: StateKind<TreeState> = {
  name: "tree",
  parse(content, initial) {
    const { text, settings, strategies, algorithm } = content;
    if (typeof text !== "string" || !isFlat(settings)) return undefined;
    // The first release stored no panels. It showed the code, and had strategies only while on show.
    const usual = withPanel(
      initial.panels,
      "code",
      !content.asks || initial.panels.includes("code"),
    );
    return {
      text,
      settings: storedSettings(settings, content.asks),
      asks: true,
      choice: typeof content.choice === "string" ? content.choice : undefined,
      algorithm: knownAlgorithm(algorithm ?? settings.algorithm),
      hasOwnRules: content.hasOwnRules === true || undefined,
      strategies: isRecord(strategies) ? strategies : {},
      probability: typeof content.probability === "string" ? content.probability : undefined,
      ...parseStepped(content, withPanel(usual, "strategies", isRecord(strategies))),
    };
  },
  text: ({ text }) => text,
  work: ({ text, settings, hasOwnRules, strategies }) => [
    text,
    { ...settings, algorithm: undefined, let: undefined, vary: undefined },
    hasOwnRules,
    strategies,
  ],
  preview: ({ text }) => text.slice(0, 2000).replace(/^\s*#.*/gm, ""),
};

/** Another tree, with nothing of the last one's: no rule, fold, step or strategy. */
export function opened(text: string, settings: Partial<Settings>, how: "new" | "sample"): Update {
  const unset = { hasOwnRules: undefined, probability: undefined, choice: undefined };
  return [{ text, settings, ...unset, strategies: {}, folds: {}, step: null }, how];
}

export function typed(state: TreeState, text: string, how: Change): Update {
  if (how === "new" || !text.trim()) return [opened(text, {}, "new")[0], how];
  const settings = withoutStored(state.settings);
  return [{ text, settings, step: null, folds: how === "typing" ? state.folds : {} }, how];
}

/** Rules for this document alone. */
export function chosen(state: TreeState, choice: Partial<Settings>): Update {
  const settings = { ...state.settings, ...choice };
  return [{ settings, algorithm: choice.algorithm ?? state.algorithm, step: null }, "edit"];
}

/** The course has just been set so, and this document follows it, whatever its text says. */
export function matched(state: TreeState, choice: Partial<Rules>, ofText: object): Update {
  const isKept = (name: string) => !(name in choice) || name in ofText || state.hasOwnRules;
  return [{ settings: entriesWhere({ ...state.settings, ...choice }, isKept), step: null }, "edit"];
}

/** Read the text as an offer says or, with none, as the core detects it. */
export function readAs(state: TreeState, offer?: FormatOffer): Update {
  const settings = withoutFormat(state.settings);
  return reread(offer ? { ...settings, format: offer.format } : settings, offer?.label);
}

export function shaped(state: TreeState, shape: string): Update {
  const choice = shape ? `the shape ${shape.replaceAll(" ", "\u00a0")}` : undefined;
  return reread(withShape(state.settings, shape), choice);
}

function reread(settings: Partial<Settings>, choice?: string): Update {
  return [{ settings, choice, strategies: {}, folds: {}, step: null }, "edit"];
}

/**
 * The same tree under the same rules, for a reader whose course may be another. The usual rules
 * are left out: they would overrule those of a text that the core has not read yet.
 */
export function linked(state: TreeState, rules: Rules, ofText: Partial<Settings>): TreeState {
  return { ...state, settings: { ...unusual(rules), ...ofText, ...state.settings } };
}
