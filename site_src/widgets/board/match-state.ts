/** What a reader has set in the Match panel. */
import { isRecord } from "../state/plain";

export interface MatchChoice {
  first: string;
  second: string;
  games: number;
  seed: number;
}

/** The strengths of Monte Carlo tree search, as an opponent and in a match. */
export const PLAYOUTS = [10, 100, 1000];

export function parseMatch(stored?: unknown): MatchChoice {
  const { first, second, games, seed } = isRecord(stored) ? stored : ({} as Partial<MatchChoice>);
  return {
    first: typeof first === "string" ? first : "mcts:100",
    second: typeof second === "string" ? second : "depth:2",
    games: Number.isSafeInteger(games) && Number(games) > 0 ? Number(games) : 20,
    seed: Number.isSafeInteger(seed) ? Number(seed) : 0,
  };
}
