// Labels: a text inside its document, and the keys that give it a label.
import {button, card, count, curve, element, keycap, number} from "./parts.js";

const DIGITS = "1234567890";
const KINDS = {
  tie: "The annotators tied", dispute: "The annotators differ", unlabelled: "Not labelled yet",
  suspect: "The models doubt this label", accepted: "The models accept this label",
};

export const inWords = value => value.corrected ?? value.decision;
export const nothingLeft = () => "Nothing is left in this list. Update the report for a new one.";

export function show(item) {
  const line = (row, attributes = {}) =>
    element("p", attributes, element("span", {class: "tag"}, row.label || "?"), element("span", {}, row.text));
  const label = item.value?.corrected ?? item.label;
  const facts = [
    item.label && `Label: ${item.label}.`, item.value && `Now: ${label}.`, item.suggested && item.suggested !== item.label && `Suggested: ${item.suggested}.`,
  ].filter(Boolean).join(" ");
  const current = line({label, text: item.text}, {class: "current", id: "current", "aria-current": true});
  const kind = item.suggested || item.kind !== "accepted" ? KINDS[item.kind] : "Found by your search";
  return [
    element("h2", {tabindex: -1, "aria-describedby": "current"}, facts),
    element("p", {class: "about"}, `${kind}. Row ${item.id}${item.document ? ` of ${item.document}` : ""}.`),
    item.votes && element("p", {class: "notice"}, element("b", {}, "Votes: "), item.votes),
    element("div", {class: "document", tabindex: 0, role: "group", "aria-label": "The document"},
      item.before.map(row => line(row)), current, item.after.map(row => line(row))),
  ];
}

export function controls(item, {job, save, skip}) {
  // Classes that are digits themselves keep their own keys.
  const keys = job.classes.every(name => /^\d$/.test(name)) ? job.classes
    : job.classes.map((name, index) => job.classes.some(other => /^\d$/.test(other)) ? name.match(/^\d$/)?.[0] : DIGITS[index]);
  const several = job.several, present = item.value?.corrected ?? item.label;
  const give = corrected => save({corrected});
  const chosen = new Set(several ? present.split(several.join).filter(name => job.classes.includes(name)) : []);
  const saveChosen = () => give(job.classes.filter(name => chosen.has(name)).join(several.join) || several.none);
  const choices = job.classes.map((name, index) => button(keys[index], name, () => {
    if (!several) return give(name);
    if (!chosen.delete(name)) chosen.add(name);
    choices[index].setAttribute("aria-pressed", chosen.has(name));
  }, several ? {"aria-pressed": chosen.has(name)} : {}));

  function narrow() {
    const words = search.value.toLowerCase().split(/\s+/);
    job.classes.forEach((name, index) => choices[index].hidden = !words.every(word => name.toLowerCase().includes(word)));
  }
  function pick(event) {
    if (event.key !== "Enter" || event.isComposing || event.repeat || !search.value.trim()) return;
    const exact = job.classes.findIndex(name => name.toLowerCase() === search.value.trim().toLowerCase());
    const choice = choices[exact] ?? choices.find(choice => !choice.hidden);
    if (!choice) return;
    search.value = "";
    narrow();
    search.blur();
    choice.click();
  }
  const search = element("input", {
    "aria-keyshortcuts": "/", autocomplete: "off", placeholder: "Enter picks the first", input: narrow, keydown: pick,
  });
  return [
    element("div", {class: "buttons main"},
      present && button("k", `Keep ${present}`, () => give(present)),
      item.suggested && button("s", `Take ${item.suggested}`, () => give(item.suggested)),
      several && button("Enter", "Save these", saveChosen), button("x", "Skip", skip)),
    element("div", {class: "buttons classes", role: "group", "aria-label": "Labels"}, choices),
    !keys.every(Boolean) &&
      element("div", {class: "fields"}, element("label", {}, keycap("/"), "Find a label", search)),
  ];
}

export function standing({read, found_at: changedAt, annotated, counts}) {
  const last = Math.min(read, 20), lately = changedAt.filter(place => place > read - last).length;
  return [
    card("Progress", `${number(read)} checked, ${number(changedAt.length)} changed`,
      read > last && `You changed ${lately} of the last ${last}.`, curve(changedAt, read, "change", "label")),
    card("Waiting", count((counts.check ?? 0) + (counts.annotate ?? 0), "text")),
    annotated && card("Newly labelled", count(annotated, "text")),
  ];
}
