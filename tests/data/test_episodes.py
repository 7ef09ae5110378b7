from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fewshot import FewshotError
from fewshot.data.cleaning import clean_corpus
from fewshot.data.datamodules import KShotDataModule
from fewshot.data.episodes import EpisodeSampler
from fewshot.data.protocol import Protocol
from fewshot.data.sampling import sample_support
from fewshot.data.splits import folds
from fewshot.documents import Corpus, Document, Span, classes_of

PLAIN = Protocol(split="fixed", unit="text", new_types=None, episodes=0, max_test=None, folds=5)


def drawn(corpus, shots, seed=0, unlabelled=0, **protocol):
    return EpisodeSampler(corpus, protocol_with(**protocol), shots, seed, unlabelled).draw()


def protocol_with(**changes):
    return PLAIN.model_copy(update=changes)


def counts(documents):
    return Counter(label for document in documents for label in document.mentions)


@pytest.mark.parametrize("seed", [0, 1])
def test_supports_are_exact_seeded_and_nested(phenotypes, seed):
    small, large, again, other = (
        drawn(phenotypes, shots, own).final.support for shots, own in ((4, seed), (16, seed), (4, seed), (4, seed + 1))
    )
    assert set(counts(small).values()) == {4}
    assert set(counts(large).values()) == {16}
    assert set(small) < set(large)
    assert small == again != other


def test_the_data_module_serves_its_episode(phenotypes):
    data = KShotDataModule(phenotypes.train, phenotypes.test, shots=8)
    assert {row for batch in data.train_dataloader() for row in batch} == set(drawn(phenotypes, 8).final.support)
    assert [row for batch in data.val_dataloader() for row in batch] == phenotypes.test


def test_greedy_sampling_reaches_every_type_and_nests(notes):
    one, five = (drawn(notes, shots).final.support for shots in (1, 5))
    assert set(counts(one)) == set(classes_of(notes.train))
    assert min(counts(five).values()) >= 5
    assert set(one) < set(five)


def test_greedy_sampling_starts_with_the_rarest_type():
    common = [Document(f"a{n}", spans=(Span(0, 1, "common"),)) for n in range(9)]
    both = Document("a b", spans=(Span(0, 1, "common"), Span(2, 3, "rare")))
    assert all(sample_support([*common, both], 1, seed) == [both] for seed in range(5))


def test_a_class_with_too_few_examples_is_named(phenotypes):
    corpus = replace(phenotypes, train=[*phenotypes.train, Document("Gout flare.", "gout")])
    with pytest.raises(FewshotError, match="gout has 1"):
        drawn(corpus, 4)


def test_fewer_entity_sentences_than_shots_gives_them_all(notes, caplog):
    support = drawn(notes, 500).final.support
    assert counts(support) == counts(notes.train)
    assert "fewer mentions" in caplog.text


def test_unlabelled_rows_are_neither_test_nor_support_and_have_no_labels(phenotypes):
    episode = drawn(phenotypes, 4, unlabelled=500).final
    assert {row.text for row in episode.unlabelled} == {
        row.text for row in set(phenotypes.train) - set(episode.support)
    }
    assert not counts(episode.unlabelled)
    given = [Document(row.text.upper()) for row in phenotypes.test] + [Document("Something else.")]
    assert [row.text for row in drawn(phenotypes, 4, unlabelled=given).final.unlabelled] == [given[-1].text]


def test_the_siamese_papers_split_tests_on_every_other_row(phenotypes):
    episode = drawn(phenotypes, 4, unlabelled=500, split="rest").final
    assert (len(episode.support), len(episode.test), episode.unlabelled) == (20, 280, [])


def test_a_shared_text_or_patient_leaves_the_training_side(caplog):
    train = [Document("Same  TEXT", "a"), Document("own", "a", group="p1"), Document("x", "a"), Document("x", "b")]
    corpus = clean_corpus(Corpus([*train, Document(" ", "a")], [Document("same text", "b", group="p1")]))
    assert corpus.train == train[2:]
    assert len(corpus.test) == 1
    assert all(part in caplog.text for part in ("Left out 2", "1 training texts stand under", "Skipped 1"))


@given(st.lists(st.tuples(st.integers(0, 25), st.sampled_from("abc"), st.none() | st.integers(0, 9)), min_size=1))
def test_folds_share_no_text_or_patient_and_lose_no_class(rows):
    documents = [Document(f"t{t}", label, id=str(n), group=p and str(p)) for n, (t, label, p) in enumerate(rows)]
    held = []
    for train, test in folds(documents, 5):
        assert not {d.text for d in train} & {d.text for d in test}
        assert not ({d.group for d in train} & {d.group for d in test}) - {None, 0}
        assert classes_of(train) == classes_of(documents)
        assert len(train) + len(test) == len(documents)
        held += test
    assert len(held) == len(set(held))


def test_tag_set_extension_gives_each_type_to_one_side(notes):
    protocol = protocol_with(new_types=["DATE", "CITY"])
    source, target = protocol.apply(notes, source_stage=True), protocol.apply(notes)
    assert classes_of(target.train + target.test) == ["CITY", "DATE"]
    assert set(classes_of(source.train + source.test)) == set(classes_of(notes.train)) - {"CITY", "DATE"}


def test_episode_evaluation_samples_supports_and_test_sets(notes):
    trials = drawn(notes, 1, episodes=4).scored
    assert len({tuple(trial.support) for trial in trials}) == len({tuple(trial.test) for trial in trials}) == 4
    assert all({row.id for row in trial.test} <= {note.id for note in notes.test} for trial in trials)


def test_the_word_task_keeps_one_word_entities_of_common_types():
    spans = (Span(3, 8, "DATE"), Span(15, 24, "NAME"))
    note = Document("On 11/28/03 by Ada Quill , 91", spans=spans)
    rare = replace(note, spans=(*spans, Span(27, 29, "AGE")))
    words = protocol_with(unit="word").apply(Corpus([note] * 16 + [rare], [rare])).test
    found = [(word.text[slice(*word.focus)], word.label) for word in words]
    assert found == [("On", "NONPHI"), ("11/28", "DATE"), ("/03", "NONPHI"), ("by", "NONPHI")]


def test_the_rest_of_a_note_corpus_holds_no_support_sentence(notes):
    episode = drawn(notes, 1, split="rest").final
    assert not any(own.text in other.text for own in episode.support for other in episode.test)


def test_a_note_in_a_test_rows_label_is_refused_unquoted():
    with pytest.raises(FewshotError, match="test row 1 looks like free text") as error:
        clean_corpus(Corpus([Document("a", "x")], [Document("lung", "Mr Quill is on home oxygen")]))
    assert "Quill" not in str(error.value)


@pytest.mark.parametrize("split", ["fixed", "rest"])
def test_development_rows_count_where_there_is_no_test_set(phenotypes, split):
    data = drawn(Corpus(phenotypes.train, dev=phenotypes.test), 4, split=split)
    scored = {row for trial in data.scored for row in trial.test}
    assert scored | set(data.final.support) == {*phenotypes.train, *phenotypes.test}


def test_the_word_task_needs_no_training_rows_to_evaluate():
    words = protocol_with(unit="word").apply(Corpus([], [Document("On 11/28", spans=(Span(3, 8, "DATE"),))])).test
    assert [word.label for word in words] == ["NONPHI", "DATE"]


def test_a_capped_test_set_never_changes():
    corpus = Corpus([], [Document(f"Note {number}", "a", id=str(number)) for number in range(20)])
    assert [row.id for row in protocol_with(max_test=4).apply(corpus).test] == ["1", "8", "12", "13"]
    assert protocol_with(max_test=20).apply(corpus) == corpus
