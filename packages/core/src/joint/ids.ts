/*
 * A run over several repositories has one id where another has a commit or a tree: those of its members, in order, joined.
 * Whatever is bound to that id, a receipt above all, thereby holds for one combination of trees and no other.
 */

export const joinIds = (ids: readonly string[]) => ids.join("+");

/** One member's. An id that is not joint is its own. */
export const idAt = (joint: string, index: number) => joint.split("+")[index] ?? joint;
