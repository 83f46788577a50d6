// Building blocks. Strings become text nodes, so nothing that a record holds is ever read as markup.

export const $ = id => document.getElementById(id);
export const number = value => value.toLocaleString("en");
export const percent = share => `${+(100 * share).toPrecision(4)}%`;
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

export const element = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
const drawn = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const keycap = key => key && element("kbd", {"aria-hidden": true}, key.length > 1 ? key : key.toUpperCase());

// The page finds what a key does by its `aria-keyshortcuts`, so a key and its button cannot differ.
export const button = (key, name, click, attributes = {}) =>
  element("button", {type: "button", "aria-keyshortcuts": key, click, ...attributes}, keycap(key), key && " ", name);

export const card = (title, headline, detail, ...more) =>
  element("article", {}, element("h2", {}, title), element("p", {class: "headline"}, headline),
    detail && element("p", {class: "detail"}, detail), ...more);

// What was found against what was read. `foundAt` holds the places in the reading of the finds.
export function curve(foundAt, read, found, unit) {
  const [width, height, left, foot] = [230, 100, 4, 16];
  const x = place => left + (width - 2 * left) * place / Math.max(read, 1);
  const y = finds => height - foot - (height - 2 * foot) * finds / Math.max(foundAt.length, 1);
  const steps = foundAt.flatMap((place, index) => [[x(place), y(index)], [x(place), y(index + 1)]]);
  const points = [[x(0), y(0)], ...steps, [x(read), y(foundAt.length)]].join(" ");
  const [up, across] = [count(foundAt.length, found), `${count(read, unit)} read`];
  return drawn("svg", {viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `${up} against ${across}`},
    drawn("path", {d: `M${left} ${foot}V${height - foot}H${width - left}`}), drawn("polyline", {points}),
    drawn("text", {x: left, y: 11}, up), drawn("text", {x: width - left, y: height - 3, "text-anchor": "end"}, across));
}
