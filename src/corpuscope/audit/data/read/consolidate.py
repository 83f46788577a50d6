"""From annotations to one label per text: merge spellings, take the majority, set the rest aside."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from corpuscope.audit.data.formats.tools.passages import repeats_in, with_codes_together
from corpuscope.audit.data.labels import multi_label
from corpuscope.audit.data.labels.corrections import labels_meant
from corpuscope.audit.data.labels.label_count import refuse_repeated_values, require_one_label
from corpuscope.audit.data.labels.missing import missing_labels
from corpuscope.audit.data.labels.spelling import document_key, joined, split_joined, unify
from corpuscope.audit.data.read.model import POOL, TIED, Annotation, Choices, Dataset, Example, FileReading, Vote
from corpuscope.audit.data.votes.machines import set_apart
from corpuscope.audit.data.votes.voting import winners
from corpuscope.core.errors import InputError, listing, quoted
from corpuscope.core.files.limits import MAX_CLASSES, MAX_ROWS
from corpuscope.core.files.source import Skipped
from corpuscope.core.spelling import in_order, label_key, natural_key
from corpuscope.core.tables.table import too_many_rows

SEVERAL_LABELS = "several labels on one row"
Labels = tuple[str, ...]


def consolidate(readings: list[FileReading], choices: Choices) -> Dataset:
    name = ", ".join(reading.name for reading in readings[:3])
    annotations = [annotation for reading in readings for annotation in reading.annotations]
    if len(annotations) > MAX_ROWS:
        raise too_many_rows(name)
    annotations, by_machines = set_apart(name, annotations, choices.machines) if choices.machines else (annotations, [])
    annotations, missing_notes = _without_missing(annotations, choices.missing)
    annotations, passage_notes = _with_label_count_settled(readings, annotations, choices)
    annotations, document_notes = _with_one_name_a_document(annotations)
    label_sets, spelling_notes = _label_sets(name, annotations, choices)
    dataset = Dataset(
        rows=[],
        classes=[],
        skipped=[entry for reading in readings for entry in reading.skipped],
        notes=[note for reading in readings for note in reading.notes]
        + missing_notes
        + passage_notes
        + document_notes
        + spelling_notes,
        files=[{key: getattr(r, key) for key in ("name", "format", "encoding", "columns", "chosen")} for r in readings],
    )
    items: dict[object, list[Annotation]] = defaultdict(list)
    for annotation in annotations:
        items[annotation.item].append(annotation)
    ballots = [
        [Vote(a.annotator, label_sets[a.labels]) for a in group if a.labels and a.text] for group in items.values()
    ]
    dataset.rows_in_files = sum(group[0].item[0] != POOL for group in items.values())
    several = _sort_out(dataset, list(items.values()), winners(ballots, choices), choices)
    dataset.classes = in_order({label for row in dataset.rows for label in dataset.sets.get(row.label, [row.label])})
    if several:
        _warn_of_several_labels(name, dataset, several)
    if any(len(votes) > 1 for votes in ballots):
        dataset.votes = {order: votes for order, votes in enumerate(ballots) if votes}

    order = {item: number for number, item in enumerate(items)} if by_machines or choices.keep_cells else {}
    names = {label_key(label): label for labels in label_sets.values() for label in labels}
    for vote in by_machines:  # an answer that is no class stays as it is, and so is wrong
        labels = labels_meant("; ".join(vote.labels), names, several=bool(choices.multi_label))
        dataset.machine_votes.setdefault(order[vote.item], []).append(
            Vote(vote.annotator, vote.labels if labels is None else labels)
        )
    dataset.splitter = readings[0].splitter if readings else ""
    if choices.keep_cells:
        dataset.written = list({id(a.written): (a.written, order[a.item]) for a in annotations if a.written}.values())
    return dataset


def _sort_out(
    dataset: Dataset, groups: list[list[Annotation]], decided: list[Labels | None], choices: Choices
) -> list[Labels]:
    """Put each text among the rows, the pool or the skipped. Returns the labels of those skipped for having several."""
    has_documents = any(a.document for group in groups for a in group if a.labels)
    several = []
    for order, (group, labels) in enumerate(zip(groups, decided, strict=True)):
        first = group[0] if len(group) == 1 else min(group, key=lambda a: (not a.document, natural_key(a.id)))
        label = "" if labels is None else joined(labels)
        row = Example(
            first.id, first.document or "", first.text, label, first.split, first.source, order, first.sequence
        )
        if not first.text:
            dataset.skipped.append(Skipped(first.file, first.place, "empty text"))
        elif not any(a.labels for a in group):
            dataset.pool.append(row)
        elif has_documents and not first.document:
            raise InputError(
                f"{first.file}, {first.place}: no document, though other rows have one. "
                "Fill it in, or split by row with --document none."
            )
        elif labels is None:
            dataset.skipped.append(Skipped(first.file, first.place, TIED))
            dataset.tied.append(row)
        elif len(labels) > 1 and not choices.multi_label:
            dataset.skipped.append(Skipped(first.file, first.place, SEVERAL_LABELS))
            several.append(labels)
        else:
            dataset.rows.append(row)
            if choices.multi_label:
                dataset.sets[label] = labels
    return several


def _without_missing(annotations: list[Annotation], given: Sequence[str]) -> tuple[list[Annotation], list[str]]:
    missing, notes = missing_labels(Counter(label for a in annotations for label in a.labels), given)
    if missing:
        annotations = [a._replace(labels=tuple(x for x in a.labels if x not in missing)) for a in annotations]
    return annotations, notes


def _with_label_count_settled(
    readings: list[FileReading], annotations: list[Annotation], choices: Choices
) -> tuple[list[Annotation], list[str]]:
    """`annotations` are those of the readings, in their order, without the labels that mean unlabelled."""
    if choices.multi_label is False:
        return annotations, []
    refuse_repeated_values(annotations)
    own = iter(annotations)
    repeats = [repeats_in(replace(r, annotations=list(islice(own, len(r.annotations))))) for r in readings]
    if choices.multi_label is None:
        require_one_label(annotations, repeats, {r.chosen.get("label") or "" for r in readings})
        return annotations, []
    in_cells = multi_label.cells_hold_several({a.labels for a in annotations})
    passages = [passage for found in repeats if found.suggest_codes or not in_cells for passage in found.passages]
    if not passages:
        return annotations, []
    note = f"{len(passages):,} texts have a row for each of their labels, and are read as one text each."
    return with_codes_together(annotations, passages), [note]


def _with_one_name_a_document(annotations: list[Annotation]) -> tuple[list[Annotation], list[str]]:
    names = {annotation.document for annotation in annotations if annotation.document}
    merged = {name: key for name in names if (key := document_key(name)) != name and key in names}
    if not merged:
        return annotations, []
    first = min(merged, key=natural_key)
    note = f"Document ids such as {quoted(merged[first])} and {quoted(first)} were read as one ({len(merged):,} pairs)."
    return [a._replace(document=merged[a.document]) if a.document in merged else a for a in annotations], [note]


def _label_sets(name: str, annotations: list[Annotation], choices: Choices) -> tuple[dict[Labels, Labels], list[str]]:
    written = Counter(annotation.labels for annotation in annotations)
    if choices.multi_label:
        in_cell, notes = multi_label.split_cells(written, choices.no_label)
    else:
        in_cell, notes = split_joined({label for labels in written for label in labels}), []
    parts = {labels: [part for label in labels for part in in_cell[label]] for labels in written}
    counts: Counter[str] = Counter()
    for labels, count in written.items():
        counts.update(dict.fromkeys(parts[labels], count))
    names, merges = unify(counts)
    if (classes := len(set(names.values()))) > MAX_CLASSES:
        raise InputError(
            f"{name}: {classes:,} classes, over the limit of {MAX_CLASSES:,}. Check the column with --label."
        )
    return {labels: tuple(in_order({names[part] for part in parts[labels]})) for labels in written}, notes + merges


def _warn_of_several_labels(name: str, dataset: Dataset, several: list[Labels]) -> None:
    first = next(entry for entry in dataset.skipped if entry.reason == SEVERAL_LABELS)
    found = f"{len(several):,} of {len(several) + len(dataset.rows):,} rows have several labels (first: {first.place})"
    if len(several) > len(dataset.rows):
        raise InputError(f"{name}: {found}. Add {multi_label.FLAG}.")
    lost, kept = Counter(label for labels in several for label in labels), dataset.counts
    thinned = [label for label in in_order(lost) if 4 * lost[label] >= kept.get(label, 0)]
    loss = f", with a fifth or more of the rows of {listing(thinned)}" if thinned else ""
    dataset.notes.insert(0, f"{found} and were set aside{loss}. To study them, add {multi_label.FLAG}.")
