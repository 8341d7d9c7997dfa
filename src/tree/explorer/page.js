// The offline page: one explorer, whose game lives in the address.

import { h } from "./dom.js";
import { explorer } from "./explorer.js";
import { Outline } from "./outline.js";

const tree = new Outline(JSON.parse(document.getElementById("data")?.textContent ?? ""));
const feedbacks = () => new URLSearchParams(location.hash.slice(1)).getAll("feedback");
const view = explorer(tree, (played) => {
  location.hash = `${new URLSearchParams(played.map((feedback) => ["feedback", feedback]))}`;
});
document.body.append(h("main", {}, h("h1", {}, `A strategy for ${tree.game}`), view.element));
view.show(feedbacks());
addEventListener("hashchange", () => view.show(feedbacks()));
