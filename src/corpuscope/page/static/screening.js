// Screening: a record, the keys that decide it, and where the reading stands.
import {coding} from "./coding.js";
import {button, card, count, curve, element, keycap, number, percent} from "./parts.js";

const HEADINGS = /(?<=[.)\]] ?)(?=[A-Z][A-Z ,/&]{4,40}:)/;

const NOTHING = {settle: "No conflict is open.", text: "No report waits for you.", code: "No inclusion waits for its codes."};
const CHOICES = {
  screening: {i: "Include", e: "Exclude", m: "Maybe"},
  "full text": {i: "Include", e: "Exclude", t: "Not retrieved", w: "Awaiting"},
};
const RETRACTED = {retracted: "This paper has been retracted.", notice: "This is a notice of retraction."};

export const inWords = value => Object.values(value).filter(Boolean).join("; ");
export const nothingLeft = queue => NOTHING[queue] ?? "You have read every record.";

export function protocol({protocol: {question, criteria}}) {
  const list = (title, items) => items.length && [element("b", {}, title), element("ul", {}, items.map(item => element("li", {}, item)))];
  const parts = [question && element("p", {}, question), list("Include", criteria.include), list("Exclude", criteria.exclude)];
  const open = matchMedia("(max-width: 52rem)").matches ? undefined : "";
  return parts.some(Boolean) ? [element("details", {open}, element("summary", {}, "The protocol"), ...parts)] : [];
}

// A word is marked wherever a word of the text starts with it.
function marked(text, {include, exclude}) {
  const pattern = words => words.map(word => word.replace(/\*$/, "").replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")).join("|") || "(?!)";
  const parts = text.split(new RegExp(`(?<![\\p{L}\\d])(?:((?:${pattern(exclude)})\\p{L}*)|((?:${pattern(include)})\\p{L}*))`, "iu"));
  return parts.map((part, index) => part && index % 3 ? element("mark", {class: index % 3 === 1 ? "exclude" : "include"}, part) : part);
}

export function unsaved(record) {
  const [reason, note] = ["r", "n"].map(key => document.querySelector(`input[aria-keyshortcuts=${key}]`)?.value);
  const saved = record.value ?? record.draft;
  return note !== undefined && note !== saved.note && {decision: "", study: record.study, ...record.value, reason: record.value ? saved.reason : reason, note};
}

function citation(record) {
  const place = [record.volume, record.issue && `(${record.issue})`, record.pages && `: ${record.pages}`].join("");
  const authors = record.authors.split("; ");
  const named = authors.slice(0, 6).join("; ") + (authors.length > 6 ? " and others" : "");
  const link = (address, name) => element("a", {href: address, target: "_blank", rel: "noopener noreferrer"}, name);
  return [
    [named, record.year, `${record.journal} ${place}`.trim(), `${record.id} in ${record.file}`].filter(Boolean).join(". "),
    ". ",
    record.doi && link(`https://doi.org/${record.doi.split("/").map(encodeURIComponent).join("/")}`, `doi:${record.doi}`),
    " ",
    record.pmid && link(`https://pubmed.ncbi.nlm.nih.gov/${encodeURIComponent(record.pmid)}/`, `PubMed ${record.pmid}`),
  ];
}

function twin(other) {
  const where = other.in_history ? "It is in the history." : other.yours ? `You chose ${other.yours} for it.` : "";
  return element("p", {class: "notice"}, element("b", {}, "Possible duplicate"), ` (${other.reason}): ${other.title}. `,
    citation(other), ` ${where}`);
}

export function show(record, {protocol: {highlight}}) {
  const paragraphs = (record.abstract || "This record has no abstract.").split(HEADINGS);
  return [
    element("h2", {tabindex: -1}, marked(record.title || "(no title)", highlight)),
    element("p", {class: "about"}, record.stage === "full text" && element("b", {}, "Decide on the full text. "), citation(record)),
    record.retracted && element("p", {class: "trouble"}, RETRACTED[record.retracted]),
    record.twins.map(twin),
    record.votes.map(vote => element("p", {class: "notice"}, element("b", {}, `${vote.screener}: `),
      inWords([vote.column, vote.decision, vote.reason, vote.note]))),
    element("div", {class: "abstract"}, paragraphs.map(text => element("p", {}, marked(text, highlight)))),
  ];
}

export function controls(record, {job, draft, save, skip}) {
  if (record.stage === "coding") return coding(record, job.codes, save, skip);
  const start = {study: record.study, ...draft ?? record.value ?? record.draft}, isFullText = record.stage === "full text";
  const field = (key, name, enter, attributes) => element("input", {
    "aria-keyshortcuts": key, autocomplete: "off", maxlength: 5000, value: start[name] ?? "", ...attributes,
    keydown: event => event.key === "Enter" && !event.isComposing && !event.repeat && enter(event),
  });
  const decide = (decision, why = reason.value) => {
    // The reason for an earlier exclusion is none for an inclusion.
    const stale = start.decision === "exclude" && decision !== "exclude" && why === start.reason;
    save({decision, reason: stale ? "" : why, note: note.value, ...isFullText && {study: study.value}});
  };
  const reason = field("r", "reason", () => decide("exclude"), {placeholder: "Enter excludes"});
  const note = field("n", "note", () => record.value ? decide(record.value.decision) : note.blur(),
    {placeholder: record.value ? "Enter saves" : "Enter, then decide"});
  const study = field("y", "study", () => study.blur(), {placeholder: "Shared by its reports"});
  const choice = (key, name) => button(key, name, () => decide(name.toLowerCase()),
    record.value ? {"aria-pressed": record.value.decision === name.toLowerCase()} : {});
  return [
    element("div", {class: "buttons main"}, Object.entries(CHOICES[record.stage]).map(([key, name]) => choice(key, name)),
      isFullText && button("x", "Skip", skip),
      element("div", {class: "fields"},
        element("label", {}, keycap("r"), "Reason", reason), element("label", {}, keycap("n"), "Note", note),
        isFullText && element("label", {}, keycap("y"), "Study", study))),
    record.reasons.length && element("div", {class: "buttons reasons", role: "group", "aria-label": "Exclude for a reason"},
      element("span", {class: "about"}, "Exclude as"),
      record.reasons.map((why, index) => button("123456789"[index], why, () => decide("exclude", why)))),
  ];
}

function mayStop({decided, stopping}, status) {
  const title = "May I stop?";
  if (!decided.records) return card(title, "Read some first.");
  const waiting = decided.unfinished && `It waits for ${count(decided.unfinished, "record")} that someone has yet to read.`;
  if (!stopping) return card(title, "It cannot be told yet.", waiting);
  const figure = value => Number(value.toPrecision(3));
  const below = value => figure(value) < figure(stopping.threshold) ? figure(value) : value.toPrecision(6);
  const p = `p = ${stopping.may_stop ? below(stopping.p) : figure(stopping.p)}`, needs = `Stopping needs p below ${figure(stopping.threshold)}.`;
  if (stopping.may_stop) {
    const assumption = stopping.p ? "This assumes that the ranking has not put a group of inclusions last, lower than chance would." : "Too few records are left to change that.";
    const passed = card(title, `Yes (${p}).`,
      `At least ${percent(status.recall)} of the inclusions are found, with ${percent(status.confidence)} confidence. ${assumption} ${needs}`);
    passed.className = "passed";
    return passed;
  }
  const restart = decided.before_restart && `It restarted after decision ${number(decided.before_restart)}, as records joined.`;
  const late = decided.late_unread && `${count(decided.late_unread, "late record")} must be read first.`;
  const more = `The test would pass after ${number(stopping.further_exclusions)} more exclusions in a row.`;
  return card(title, `Not yet (${p}).`, [needs, more, waiting, restart, late].filter(Boolean).join(" "));
}

function whatIsLeft(estimate, status) {
  const title = "Left, as an estimate";
  if (!estimate || estimate.too_early) return card(title, "Too early to say.");
  const about = value => value < 10 ? value.toFixed(1) : number(Math.round(value));
  const chance = Math.min(Math.floor(100 * estimate.target_met), 99) || "under 1";
  return card(title, `About ${about(estimate.left)} inclusions`,
    `90% interval ${number(estimate.left_low)} to ${number(estimate.left_high)}; about ${about(estimate.next_hour)} in ` +
    `the next ${number(estimate.next_records)}. Chance that ${percent(status.recall)} are found: ${chance}%. For planning, not for stopping.`);
}

export function standing(status) {
  const {standing: team, read, total} = status;
  const together = team && status.current && team.decided.records !== read && `The team has read ${number(team.decided.records)}.`;
  const order = team && status.current && team.learned ? "The order is up to date." : "Ranking again…";
  const progress = card("Progress", `${number(read)} of ${number(total)} read, ${number(status.found_at.length)} found`,
    [together, order].filter(Boolean).join(" "), element("progress", {max: total, value: read, "aria-label": "Records read"}),
    curve(status.found_at, read, "inclusion", "record"));
  if (!team) return [progress, card("May I stop?", "Working…"), card("Left, as an estimate", "Working…")];
  return [progress, mayStop(team, status), whatIsLeft(team.stopping?.estimate, status)];
}
