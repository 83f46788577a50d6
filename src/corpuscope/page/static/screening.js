// Screening: a record, the keys that decide it, and where the reading stands.
import {button, card, count, curve, element, keycap, number, percent} from "./parts.js";

const HEADINGS = /(?<=[.)\]] ?)(?=[A-Z][A-Z ,/&]{4,40}:)/;

export const inWords = value => [value.decision, value.reason, value.note].filter(Boolean).join("; ");
export const nothingLeft = queue => queue === "settle" ? "No conflict is open." : "You have read every record.";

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

export function show(record) {
  const paragraphs = (record.abstract || "This record has no abstract.").split(HEADINGS);
  return [
    element("h2", {tabindex: -1}, record.title || "(no title)"),
    element("p", {class: "about"}, citation(record)),
    record.twins.map(twin),
    record.votes.map(vote => element("p", {class: "notice"}, element("b", {}, `${vote.screener}: `), inWords(vote))),
    element("div", {class: "abstract"}, paragraphs.map(text => element("p", {}, text))),
  ];
}

export function controls(record, {draft, save}) {
  const start = draft ?? record.value ?? record.draft ?? {};
  const field = (key, name, enter, attributes) => element("input", {
    "aria-keyshortcuts": key, autocomplete: "off", maxlength: 5000, value: start[name] ?? "", ...attributes,
    keydown: event => event.key === "Enter" && !event.isComposing && !event.repeat && enter(event),
  });
  const decide = (decision, why = reason.value) => {
    // The reason for an earlier exclusion is none for an inclusion.
    const stale = start.decision === "exclude" && decision !== "exclude" && why === start.reason;
    save({decision, reason: stale ? "" : why, note: note.value});
  };
  const reason = field("r", "reason", () => decide("exclude"), {placeholder: "Enter excludes"});
  const note = field("n", "note", () => record.value ? decide(record.value.decision) : note.blur(),
    {placeholder: record.value ? "Enter saves" : "Enter, then decide"});
  const choice = (key, name) => button(key, name, () => decide(name.toLowerCase()),
    record.value ? {"aria-pressed": record.value.decision === name.toLowerCase()} : {});
  return [
    element("div", {class: "buttons main"}, choice("i", "Include"), choice("e", "Exclude"), choice("m", "Maybe"),
      element("div", {class: "fields"},
        element("label", {}, keycap("r"), "Reason", reason), element("label", {}, keycap("n"), "Note", note))),
    record.reasons.length && element("div", {class: "buttons reasons", role: "group", "aria-label": "Exclude for a reason"},
      element("span", {class: "about"}, "Exclude as"),
      record.reasons.map((why, index) => button(`${index + 1}`, why, () => decide("exclude", why)))),
  ];
}

function mayStop({decided, stopping}, status) {
  const title = "May I stop?";
  if (!decided.records) return card(title, "Read some first.");
  const waiting = decided.unfinished && `It waits for ${count(decided.unfinished, "record")} that someone has yet to read.`;
  if (!stopping) return card(title, "It cannot be told yet.", waiting);
  const figure = value => Number(value.toPrecision(3));
  const p = `p = ${figure(stopping.p)}`, needs = `Stopping needs p below ${figure(stopping.threshold)}.`;
  if (stopping.may_stop) {
    const assumption = stopping.p ? "This assumes that the ranking has not put a group of inclusions last, lower than chance would." : "Too few records are left to change that.";
    const passed = card(title, `Yes (${p}).`,
      `At least ${percent(status.recall)} of the inclusions are found, with ${percent(status.confidence)} confidence. ${assumption} ${needs}`);
    passed.className = "passed";
    return passed;
  }
  const restart = decided.before_restart && `It restarted after decision ${number(decided.before_restart)}, as records joined.`;
  const more = `The test would pass after ${number(stopping.further_exclusions)} more exclusions in a row.`;
  return card(title, `Not yet (${p}).`, [needs, more, waiting, restart].filter(Boolean).join(" "));
}

function whatIsLeft(estimate, status) {
  const title = "Left, as an estimate";
  if (!estimate || estimate.too_early) return card(title, "Too early to say.");
  const about = value => value < 10 ? value.toFixed(1) : number(Math.round(value));
  const chance = Math.min(Math.floor(100 * estimate.target_met), 99);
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
  if (!team) return [progress, card("Left, as an estimate", "Working…"), card("May I stop?", "Working…")];
  return [progress, whatIsLeft(team.stopping?.estimate, status), mayStop(team, status)];
}
