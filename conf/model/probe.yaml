# The default model. docs/method.md has the equation that each setting belongs to.
name: probe
threshold: 0.5  # an answer whose confidence is under this is marked as abstained; 0 never abstains
tasks:
  classes: &classes
    _target_: fewshot.models.classification.probe.model.ClassProbe
    plm: granite
    cutoff: null                    # the probability from which a class is given: one number, or {class:number}
    descriptions: null              # {label: a sentence about it}, used in place of the label's name

    # Features
    inner_weight: 0.8               # weight of the last layer but one, against the pooled vector
    ngram_share: 0.55               # the n-grams' share of the kernel; the rest is the sentence vector's
    shortest_ngram: 3               # characters in the shortest n-gram
    longest_ngram: 5                # characters in the longest n-gram
    hash_bits: 18                   # n-grams are hashed into 2^this buckets

    # Ridge regression
    penalty: 0.6                    # the L2 penalty
    class_balance: 0.75             # an example weighs its class's size to the power of minus this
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
    prior_inverse_temperature: 1.4  # the inverse temperature of standardised scores, before any example
    calibration_penalty: 3.0        # how firmly the calibration is held to its prior
    label_rarity: 0.5               # multi-label: log odds by which labels are rarer than in the support
    names_score_sd: 0.06            # the least spread of the scores that is assumed with names alone
    self_trained_score_sd: 0.15     # the same, with names and unlabelled text
    min_margin: 0.2                 # an answer abstains if its probability leads the next by less than this

  multilabel: *classes

  spans:
    _target_: fewshot.models.tagging.probe.model.SpanProbe
    plm: mpnet

    # Features. Middle layers know a word's kind and upper ones its role; the last quarter is never run.
    inner_layers: true              # read layer_groups; false reads the last layer
    layer_groups: [[3, 4, 5], [7, 8, 9]]  # the layers to average, counted in twelfths of the encoder's depth
    shape_weight: 0.6               # weight of a word's shape, such as Xxx, against a layer group
    min_components: 128             # the fewest principal components of a layer group
    max_components: 384             # the most principal components of a layer group
    components_per_mention: 3       # components kept for each mention in the support
    min_pca_words: 2000             # with fewer words, every component is kept
    max_pca_words: 8000             # the most words that PCA is fitted on
    max_pca_sentences: 1500         # the most support sentences that PCA is fitted on
    variance_smoothing: 20.0        # imagined words of typical variance, in the standardisation

    # The type head
    penalty: 1.0e-3                 # the L2 penalty
    entity_stretch: 3.0             # how much less the weights that set O apart from all types are held
    name_weight: 0.15               # weight of the types' names, against the whole support
    outside_bias: -0.7              # added to O's score where no unlabelled text shows the rate of entities
    steps: 25                       # iterations of L-BFGS

    # The link head
    link_weight: 0.5                # weight of a link's log odds in the emissions
    link_penalty_factor: 3.0        # its L2 penalty, as a multiple of penalty
    link_feature_scale: 1.4         # weight of the two words' vectors, against what lies between them

    # Self-training
    rounds: 2                       # rounds of self-training
    max_unlabelled: 1500            # the most unlabelled sentences that are used
    min_unlabelled_words: 300       # fewer say too little about the rate of entities
    warm_start_steps: 12            # iterations of L-BFGS in each round
    update_share: 0.6               # how far each round moves the head toward its new fit
    pseudo_label_smoothing: 3.0     # added to each type's size when the pseudo-labels are balanced
    entity_margin: 0.4              # the lead over O from which a word counts toward the rate of entities
    margin_limit: 1.5               # the most that the support's rate may move O's intercept
    min_entity_rate: 0.5            # the floor of the rate, as a share of the support's
    half_trust_mentions: 120.0      # support mentions at which that floor is halved

    # Decoding
    begin_score: -1.6               # the transition into a B tag
    adjacent_score: -2.0            # added where that B tag follows another entity
    inside_score: -0.2              # the transition into an I tag
    confidence_slope: 0.9           # Platt scaling of a span's marginal: the slope
    confidence_bias: -0.6           # Platt scaling of a span's marginal: the bias
    suspicion: 0.11                 # redaction hides a word whose chance of being in an entity is above this
