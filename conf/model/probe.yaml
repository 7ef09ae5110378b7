name: probe
threshold: 0.5  # an answer whose confidence is under this is marked as abstained
tasks:
  classes: &classes
    _target_: fewshot.models.classification.probe.model.ClassProbe
    plm: granite
    descriptions: null    # {label: a sentence about it}, used in place of the label's name
    penalty: 0.6
    inner_weight: 0.8     # of the last layer but one, against the pooled vector
    ngram_share: 0.55     # of the similarity; the rest is the sentence vector's
    name_weight: 3.0      # a name counts as this many examples
    rounds: 3             # of self-training; 0 ignores unlabelled text
    reweight: true        # favour the n-grams that tell the guessed classes apart
    max_unlabelled: 1500  # texts
  multilabel: *classes
  spans:
    _target_: fewshot.models.tagging.probe.model.SpanProbe
    plm: mpnet
    penalty: 1.0e-3
    inner_layers: true    # false reads the last layer
    shape_weight: 0.6
    name_weight: 0.15     # of the types' names, against the whole support
    link_weight: 0.5
    rounds: 2
    max_unlabelled: 1500  # sentences
    suspicion: 0.11       # redaction hides a word whose chance of being in an entity is above this
