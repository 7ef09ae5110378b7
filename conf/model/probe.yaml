# The default model. docs/method.md has the equation that each setting belongs to.
name: probe
threshold: 0.5  # an answer whose confidence is under this is marked as abstained; 0 never abstains
tasks:
  classes: &classes
    _target_: fewshot.models.classification.probe.model.ClassProbe
    plm: granite
    cutoff: null                    # the probability from which a class is given: one number, or {class:number}
    descriptions: null              # {label: its words, or a sentence about it}, used in place of the label's name

    # Which reader answers
    reading: auto                   # passages, text or both; auto lets the classes and the examples decide
    assumed_prevalence: 0.1         # a finding's share of the notes, where no unlabelled text shows it
    max_prevalence_notes: 500       # the most unlabelled notes that are searched for passages
    min_sensitivity: 0.25           # the least share of its examples in which a class's terms must be found
    max_selection_examples: 400     # the most examples on which the readings are compared
    max_length_ratio: 3.0           # a note this many times as long as any example, or passage, is read by its passages
    text_false_alarms: 2.0          # imagined mistakes of the whole text in that comparison, if the examples are notes

    # Finding passages
    cues: null                      # a YAML file of your own cues and section titles
    entailment: auto                # an NLI checkpoint, or null; auto is nli-deberta-v3-small, unless plm is a folder
    save_descriptions: false        # let the NLI model read the descriptions, which a saved model then holds
    compound_similarity: 0.8        # of a word that ends with the term, and the most for any other word
    neighbour_similarity: 0.7       # of a term that stands in the sentence before or after
    denial_margin: 0.3              # a sentence is out if a token of the wrong status matches better by this
    min_match: 0.4                  # a sentence is a candidate if every term matches it at least this well
    candidates_per_note: 2          # the most candidates for each class
    passage_length: 120             # characters of a long sentence that the models read
    entailments_per_note: 1         # the most candidates that the NLI model is asked about, for each class
    entailment_sharpness: 10.0      # the probability of entailment is raised to this power

    # Learning a class's terms
    max_learned_terms: 3            # for each class
    min_term_examples: 2            # the fewest examples that must share a term
    term_significance: 0.05         # the corrected p-value under which a further term is taken
    pool_as_negatives: 8.0          # the unlabelled notes count as this many negatives in a term's background rate
    max_term_excess: 2.0            # how much commoner than its examples imply a further term may be

    # Scoring passages: the weights before any label
    coverage_weight: 2.0            # of the terms' mean similarity
    weakest_weight: 6.0             # of their least
    phrase_weight: 1.5              # of all the terms side by side
    learned_weight: 9.0             # of a learned term
    derived_weight: -0.5            # of a term that is there only as another word of its stem
    possible_weight: -3.5           # of a match that is in doubt
    probable_weight: 1.8            # added to that where the doubt leans towards yes
    historical_weight: 0.0          # of a match that is history
    cosine_weight: 2.5              # of the passage's cosine with the name
    entailment_weight: 3.8          # of the probability of entailment
    contradiction_weight: -2.5      # of the probability of contradiction
    denial_weight: -1.2             # of a denial anywhere in the note
    passage_bias: -8.0              # added to a passage's log odds
    unmentioned_logit: -4.5         # the log odds of a note with no better passage
    pool_weight: 0.5                # of the positive-unlabelled likelihood, against that of the labels
    prior_correction: 0.75          # how far the fit allows for a class being commoner in the support than in life
    feature_prior_sd: 0.7           # how far labels may move each of these
    policy_prior_sd: 2.0            # how far they may move those of doubt and history
    vector_prior_sd: 1.0            # how far they may move the weights of the passage's vector from 0

    # The whole text's features
    inner_weight: 0.8               # weight of the last layer but one, against the pooled vector
    ngram_share: 0.55               # the n-grams' share of the kernel; the rest is the sentence vector's
    shortest_ngram: 3               # characters in the shortest n-gram
    longest_ngram: 5                # characters in the longest n-gram
    hash_bits: 18                   # n-grams are hashed into 2^this buckets

    # Ridge regression
    penalty: 0.6                    # the L2 penalty
    class_balance: 0.75             # an example weighs its class's size to the power of minus this
    mean_balance: 0.25              # the same power, in the mean that texts are centred on
    max_rows_per_solve: 2000        # a larger support is solved in parts, which are averaged
    max_classes_per_ngram: 32       # with more classes, an n-gram keeps only its largest weights

    # Label names
    name_weight: 3.0                # a name counts as this many examples
    name_emphasis: 1.6              # without self-training, a name's target grows by this over the shots
    max_name_emphasis: 0.5          # the most that a name's target grows

    # Self-training
    rounds: 3                       # rounds of self-training; 0 ignores unlabelled text
    max_unlabelled: 1500            # the most unlabelled texts that are used
    unlabelled_weight: 0.3          # a pseudo-labelled text counts as this many examples
    pseudo_label_sharpness: 2.4     # multiplies the logits of the pseudo-labels
    pseudo_label_smoothing: 2.0     # added to each class's size when the pseudo-labels are balanced
    first_round_share: 0.4          # the supervised scores' share in every later pseudo-label
    min_support_share: 0.2          # the support's least share in the mean that texts are centred on
    half_trust_texts: 50.0          # unlabelled texts at which their mean gets half of the remaining share
    reweight: true                  # favour the n-grams that tell the pseudo-labelled classes apart
    relevance_smoothing: 3.0        # imagined texts that keep a rare n-gram from seeming relevant

    # Calibration
    prior_shift_share: 0.5          # with a class none, how far the classes' odds move to those of the unlabelled texts
    prior_inverse_temperature: 1.4  # the inverse temperature of standardised scores, before any example
    calibration_penalty: 3.0        # how firmly the calibration is held to its prior
    label_rarity: 0.5               # multi-label: log odds by which labels are rarer than in the support
    names_score_sd: 0.06            # the least spread of the scores that is assumed with names alone
    self_trained_score_sd: 0.15     # the same, with names and unlabelled text
    min_margin: 0.2                 # an answer abstains if its probability leads the next by less than this

  multilabel: *classes

  spans:
    _target_: fewshot.models.tagging.probe.model.SpanProbe
    plm: clinical_mpnet
    bf16: true                      # under precision=auto, use bf16 where the hardware has it

    # Features. Middle layers know a word's kind, and upper ones its role.
    inner_layers: true              # read layer_groups; false reads the last layer
    layer_groups: [[4, 6, 7], [9, 10, 12]]  # the layers to average, counted in twelfths of the encoder's depth
    shape_weight: 0.6               # weight of a word's shape, such as Xxx, against a layer group
    source_weight: 1.5              # weight of the types that an adapter's source sees in a word, likewise
    half_source_mentions: 100.0     # support mentions at which that weight, and source_link_weight, are halved
    min_components: 256             # the fewest principal components of a layer group
    max_components: 384             # the most principal components of a layer group
    components_per_mention: 3       # components kept for each mention in the support
    min_pca_words: 2000             # with fewer words, every component is kept
    max_pca_words: 8000             # the most words that PCA is fitted on
    max_pca_sentences: 1500         # the most support sentences that PCA is fitted on
    variance_smoothing: 20.0        # imagined words of typical variance, in the standardisation

    # The type head
    penalty: 1.0e-3                 # the L2 penalty
    half_penalty_mentions: 50.0     # support mentions at which it is halved
    entity_stretch: 2.0             # how much less the weights that set O apart from all types are held
    name_weight: 0.35               # weight of the types' names, against the whole support
    outside_bias: 0.0               # added to O's score where no unlabelled text shows the rate of entities
    steps: 35                       # iterations of L-BFGS

    # The link head
    link_weight: 0.3                # weight of a link's log odds in the emissions
    source_link_weight: 0.6         # weight of the same log odds under an adapter's source
    link_penalty_factor: 3.0        # its L2 penalty, as a multiple of penalty
    link_feature_scale: 1.4         # weight of the two words' vectors, against what lies between them

    # Self-training
    rounds: 2                       # rounds of self-training
    max_unlabelled: 1500            # the most unlabelled sentences that are used
    min_unlabelled_words: 300       # fewer say too little about the rate of entities
    warm_start_steps: 12            # iterations of L-BFGS in each round
    min_margin: 1.0                 # the lead, of O or over O, that a pseudo-label needs to be learned from
    pseudo_label_smoothing: 3.0     # added to each type's size when the pseudo-labels are balanced
    entity_margin: 0.5              # the lead over O from which a word counts toward the rate of entities
    margin_limit: 0.5               # the most that the support's rate may move O's intercept
    min_entity_rate: 0.0            # the floor of the rate, as a share of the support's
    half_trust_mentions: 120.0      # support mentions at which that floor is halved

    # Decoding
    begin_score: -1.6               # the transition into a B tag
    adjacent_score: -2.0            # added where that B tag follows another entity
    inside_score: -0.2              # the transition into an I tag
    confidence_slope: 0.7           # Platt scaling of a span's marginal: the slope
    confidence_similarity: 2.9      # the weight there of the span's cosine to the nearest support mention
    confidence_bias: -1.8           # the bias
    self_trained_bias: -0.45        # added to that bias after self-training
    suspicion: 0.07                 # redaction hides a word whose chance of being in an entity is above this

    # An encoder that never saw entities has no use for its last quarter, and its head finds too few of them.
    without_adapter:
      layer_groups: [[3, 4, 5], [7, 8, 9]]
      min_components: 128
      entity_stretch: 3.0
      name_weight: 0.15
      outside_bias: -0.7
      link_weight: 0.5
      entity_margin: 0.4
      margin_limit: 1.5
      min_entity_rate: 0.5
      confidence_slope: 0.4
      confidence_similarity: 5.3
      confidence_bias: -2.7
      self_trained_bias: -0.95
