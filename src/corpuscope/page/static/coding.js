// Coding: a key for each code. The suggestions start pressed, and count only once the person saves.
import {button, element} from "./parts.js";

const KEYS = "1234567890abdeghijkmqstvwz";  // the letters that no view or button has

export function coding(record, codes, save, skip) {
  const keys = KEYS[Symbol.iterator](), start = record.value ?? (record.votes.length ? {} : record.suggested);
  const chosen = Object.fromEntries(record.columns.map(column => [column, new Set((start[column] ?? "").split("; "))]));
  const saveChosen = () => save(Object.fromEntries(record.columns.map(
    column => [column, codes[column].filter(code => chosen[column].has(code)).join("; ") || "none"])));

  function choice(column, code) {
    const isSuggested = (record.suggested[column] ?? "").split("; ").includes(code);
    const node = button(keys.next().value, code + (isSuggested ? " (suggested)" : ""), () => {
      if (!chosen[column].delete(code)) chosen[column].add(code);
      node.setAttribute("aria-pressed", chosen[column].has(code));
    }, {"aria-pressed": chosen[column].has(code)});
    return node;
  }
  return [
    record.columns.map(column => element("div", {class: "buttons classes", role: "group", "aria-label": column},
      element("b", {}, column), codes[column].map(code => choice(column, code)))),
    element("div", {class: "buttons main"}, button("Enter", "Save these", saveChosen), button("x", "Skip", skip)),
  ];
}
