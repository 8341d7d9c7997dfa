// The board, the explorer and their helpers, which the offline page of `deduce solve --tree` has too.

export * from "../../src/tree/explorer/board.js";
export * from "../../src/tree/explorer/dom.js";
export * from "../../src/tree/explorer/explorer.js";
export * from "../../src/tree/explorer/outline.js";
