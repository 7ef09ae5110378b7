# Cues for assertion status in clinical English. The format is in docs/statuses.md.
# The longest phrase wins, among cues, pseudo-cues and terminators alike.

words:
  be: [is, are, was, were, has been, have been, had been]
  be_not: [is not, are not, was not, were not, has not been, have not been, had not been, isn't, aren't, wasn't,
           weren't, could not be, cannot be, can not be]
  not: [not, never, don't, doesn't, didn't, hasn't, haven't, hadn't, isn't, aren't, wasn't, weren't, dont, doesnt, didnt]
  observed: [seen, noted, found, observed, identified, detected, present, evident, demonstrated, visualized, visualised,
             appreciated, reported, apparent, visible, palpable, palpated, elicited, heard, felt, documented,
             revealed, encountered, recorded, detectable, confirmed, isolated, involved]
  reveal: [show, shows, showed, shown, reveal, reveals, revealed, demonstrate, demonstrates, demonstrated]
  their: [his, her, their, the, my, patient's, the patient's]
  relative: [mother, father, mom, mum, dad, parent, parents, sister, sisters, brother, brothers, sibling, siblings,
             son, sons, daughter, daughters, aunt, aunts, uncle, uncles, cousin, cousins, niece, nephew, grandmother,
             grandfather, grandma, grandpa, grandparent, grandparents, grandson, granddaughter, wife, husband, spouse,
             partner, boyfriend, girlfriend, roommate, relatives, family member, family members]
  period: [day, days, week, weeks, month, months, hour, hours]
  count: ["#", one, two, three, four, five, six, seven, eight, nine, ten, twelve, few, several, many]
  much: ["", any, much, significant, interval, significant interval, appreciable, further, obvious, clinical]
  degree: [mild, mildly, moderate, moderately, severe, slight, slightly, minimal, marked, trace, some, occasional,
           small, multiple, stable, persistent, chronic, normal, good, regular, intact, clear, soft, alert, well, full]

cues:
  # Absent
  - name: denial
    status: absent
    phrases:
      - (no|neither|nor|nil|none of)
      - (without|w/o|sans)
      - (deny|denies|denied|denying) (ever|) (having|having had|)
      - (denies|denied) (that|) (he|she|they) (has|had|have|is|was)
      - "(denies|denied) , however ,"
      - negative (result|results|findings|test|tests|testing|workup|work-up|screening) for
      - (uninvolved by|no (risk factors|work-up|workup) for)
      - (absence|lack) of
      - (free|devoid|clear) (of|from)
      - (, and|,|and) clear (of|from)
      - (negative|neg|neg.|-ve|unremarkable|nonreactive|non-reactive) for
      - no (evidence|evidences|signs|sign) (of|for|to suggest)
      - no (complaints|complaint|reports) of
      - (failed|fails|fail) to (show|reveal|demonstrate|detect|identify|find)
      - (rather than|instead of|inconsistent with|argues against|argued against|argue against)
      - (0|zero) (of|out of|/) <count>
  - name: negated verb
    status: absent
    phrases:
      - <not> (have|has|had|been|have had|been having|)
      - <not> <reveal>
      - <not> (positive for|think he has|think she has|appear to have|seem to have|known to have)
      - (cannot|can't|could not|couldn't|unable to) (find|detect|identify|see|appreciate|elicit)
      - there (is|are|was|were) no longer
      - no longer (has|have|had|reports|reported|complains of|complained of|experiences|experienced|feels|felt|shows)
      - (nor|neither) (did|does|was|is|has|had|were) (he|she|they|there|the patient|it) (have|had|)
  - name: exclusion
    status: absent
    phrases: [ruled out (for|), rules out, ruling out, excluded, excludes]
  - name: resolution
    status: absent
    phrases: [(resolution|disappearance|clearing) of]
  - name: absent beside
    status: absent
    direction: either
    reach: phrase
    phrases: [absent, negative, neg, -ve, resolved, nonreactive, non-reactive, undetectable]
  - name: no change
    status: absent
    reach: itself  # what has not changed is still there
    phrases:
      - (no|without) <much> (change|changes|increase|decrease|improvement|relief|response|benefit|reduction|worsening)
      - <not> (tolerate|tolerating|tolerated)
  - name: absent after
    status: absent
    direction: backward
    reach: phrase
    phrases:
      - (not|no longer) <observed>
      - (ruled out|excluded) .
  - name: absent predicate
    status: absent
    direction: backward
    phrases:
      - <be_not> (clearly|definitely|well|well-|) <observed>
      - <be> (all|both|also|) (absent|negative|denied|excluded|ruled out|lacking|undetectable|nonreactive|non-reactive)
      - <be> (no longer|never) <observed>
      - (came back|returned|remained|proved|tested) negative
      - (has|have|had|is|are|was|were|) (completely|fully|since|now|gradually|all|) (disappeared|subsided|ceased|abated|gone away)
      - (has|have|had|is|are|was|were) (completely|fully|since|now|gradually|all|) resolved
      - (completely|fully|gradually|spontaneously) resolved
      - (is|are|was|were) gone
      - denied .
      - (stopped spontaneously|cleared up|has cleared|have cleared|went away)
      - (did|has|have|had) not (recur|recurred|occur|occurred)
  - name: negative result
    status: absent
    phrases:
      - <be> (all|both|also|) negative for
      - (came back|returned|remained|proved|tested) negative for
  - name: negative prefix
    status: absent
    reach: word
    phrases: [non]
  - name: negative suffix
    status: absent
    direction: backward
    reach: word
    phrases: [-free, -negative, "-(/|,|.)"]
  - name: free of it
    status: absent
    reach: itself
    phrases: [(pain|symptom|disease|seizure|tumor|tumour|cancer|drug|smoke|recurrence) free]

  # Possible
  - name: leaning
    status: possible
    probable: true
    phrases:
      - (probable|probably|likely|presumed|presumably|presumptive)
      - (suggestive of|suggesting|suggests|suggest|favor|favors|favour|favours|favoring)
      - (<be>|) (favored|favoured|felt|thought) to (be|have|represent)
  - name: doubt
    status: possible
    phrases:
      - (possible|possibly|perhaps|maybe|poss|equivocal|consider)
      - (questionable|questionably|question of|query|suspect|suspected|suspecting|possibility of)
      - ", question"
      - (suspicious|suspicion|concerning|concern|worrisome|worry) (for|of)
      - (may|might|could) (also|) (be|have|represent|reflect|indicate|suggest|include|obscure|mask)
      - (may|might|could) (also|) be (due|secondary|related) to
      - (correlate|correlation) (clinically|) for
      - (rule out|rule-out|r/o|to exclude|to be ruled out for)
      - (cannot|can not|can't|could not|unable to|does not|do not|did not) (entirely|completely|) (exclude|rule out)
      - (evaluate|evaluated|evaluation|assess|eval|workup|work-up|check) for
      - (differential|differentials) (diagnosis|diagnoses|considerations|) (includes|include|included|of|is)
      - (unclear|uncertain|unsure|not sure|not clear|unknown) (if|whether)
      - (it is possible|it was suspected|whether|unlikely to be|unlikely to have)
  - name: doubt after
    status: possible
    direction: backward
    phrases:
      - (<be_not>|not|can't be) (entirely|completely|definitely|definitively|totally|yet|) (excluded|ruled out)
      - <be> (also|strongly|highly|less|most|) (suspected|possible|unlikely|questioned|considered|doubtful|favored)
      - (is|are|remains) (a possibility|a consideration|in the differential|likely .|probable .)
      - (should|must|needs to|to) be (considered|excluded|ruled out)
      - (may|might|could) (be present|not be <observed>)
  - name: doubt beside
    status: possible
    direction: both
    reach: phrase
    phrases: [unlikely]
  - name: first of two
    status: possible
    probable: true
    direction: backward
    reach: phrase
    phrases: [versus, vs, vs.]
  - name: second of two
    status: possible
    reach: phrase
    phrases: [versus, vs, vs.]
  - name: doubt at the end
    status: possible
    direction: backward
    reach: phrase
    phrases: [(suspected|possible) .]
  - name: leaning at the end
    status: possible
    probable: true
    direction: backward
    reach: phrase
    phrases: [(likely|probable) .]

  # Historical
  - name: history
    status: historical
    phrases:
      - (history|hx|hx.) of
      - (h/o|hx|pmh|pmhx|s/p|status post|status-post)
      - (past|prior|previous) (medical|surgical|) history
      - (medical|surgical) history
      - (used to|no longer|in remission from|recovered from)
      - (previously|formerly) (had|has had|)
  - name: former
    status: historical
    reach: phrase
    phrases: [former, previous, prior, remote, healed, childhood, quit, stopped, gave up, given up, discontinued, ex]
  - name: in the past
    status: historical
    direction: backward
    phrases:
      - in the (distant|remote|) past
      - (as a child|as a teenager|in childhood|in remission)
      - (<count>|) (year|years|decades) (ago|earlier|previously)
  - name: given up
    status: historical
    direction: backward
    phrases: ["(but|and|,) (he|she|) (has|had|) quit"]

  - name: given up since  # with no object of its own, as in "Drank heavily. Quit in May."
    status: historical
    reach: previous sentence
    phrases: ["quit (.|in|on|at|about|around|approximately|over|last|after|<count>)"]

  # Hypothetical
  - name: condition
    status: hypothetical
    phrases:
      - (if|unless|in case of|in the event of)
      - should (he|she|they|you|the patient|there|any)
      - (return|call|come back|watch|monitor|monitored|monitoring|look out|watch out|observe) (closely|) for
      - (return|call|come back) (with|for) any
      - (risk|risks|chance|danger) (of|for)
      - risks (include|including|included|such as)
      - (to prevent|to avoid|prevention of|prophylaxis for|prophylaxis against|protect against)
      - (screen|screening|vaccinated|vaccination) (for|against)
      - (may|might|can|could) (cause|lead to|result in|develop|experience)
      - (as needed|prn|p.r.n.) for
  - name: as needed
    status: hypothetical
    reach: word
    phrases: [prn, p.r.n.]
  - name: precaution
    status: hypothetical
    direction: backward
    reach: word
    phrases: [prophylaxis, prevention, precautions, screening, vaccine, vaccination]

  # Family
  - name: relative
    status: family
    phrases:
      - <relative>
      - (family|fam) (medical|) (history|hx)
      - (fhx|fh of|maternal history|paternal history)
  - name: in a relative
    status: family
    direction: backward
    phrases:
      - in (<their>|a|an|one|two|both|) (maternal|paternal|older|younger|) <relative>
      - (runs|run|) in <their> family
      - on <their> (mother's|father's|maternal|paternal) side

pseudo_cues:
  - name: still there
    phrases:
      - (no|without) <much> resolution of
      - <not> (significantly|much|yet|fully|completely|been|) (changed|improve|improved|improving|resolve|resolved)
      - <not> (help|helped|relieve|relieved|respond|responding|responsive|control|controlled|well controlled|subside)
      - (partial|incomplete|near|near-complete|partially|nearly|almost|mostly) (resolution of|resolved)
  - name: not a denial
    phrases:
      - not (only|just|necessarily|to mention|otherwise specified|limited to|uncommon|able to|surprisingly)
      - not (possible|feasible|available)
      - (no doubt|without doubt|no more than|no less than|no matter|no wonder|whether or not|if not|nonetheless)
      - (with or without|with and without|with/without)
      - (without|w/o) (iv|intravenous|) (contrast|difficulty|delay)
      - "no (,|:)"
      - not (sure|certain|clear|know|applicable)
      - "no (.|) #"
      - <not> (quit|stopped|stop|given up|ready to quit|want to quit|interested in quitting)
      - (to|will|should|must) quit
      - (gram|triple|false|coagulase|rh|culture)(-| )(negative|neg)
      - negative (pressure|predictive|inspiratory|balance|symptoms|t waves|t wave)
      - (please|) do not hesitate
  - name: names with non
    phrases:
      - non(-| )(small|hodgkin|hodgkins|st|stemi|union|specific|healing|steroidal|steroidals|contrast|compliance|adherence)
  - name: present history
    phrases:
      - history of (the|) (present|presenting|current) (illness|complaint)
      - <period> ('|'s|-long|) (history|hx) of
      - recent history of
      - (prior to|family and social history|family/social history)
      - (previous|prior) (exam|examination|study|studies|film|visit|day|night|week|imaging)
      - ex (vivo|-lap|lap)
  - name: companion
    phrases:
      - (with|by|per|to|from|for) (<their>|) <relative>
      - with (his|her|) (wife|husband|mother|father) and (his|her|) (son|sons|daughter|daughters|father|sister|brother)
  - name: part of a phrase
    phrases:
      - (significant|remarkable|notable|evidence|criteria|indication|need) for
      - (associated|consistent|compatible|diagnosed|problems|problem|issues|trouble|accompanied|infected|infection) with
      - "(including|include|includes|the following|as follows|such as) :"
      - (demonstrated|revealed|shown) .
      - (as if|even if|if any|if possible|if needed|if necessary|as possible|high resolution of)

terminators:
  - name: contrast
    phrases:
      - (but|however|although|though|whereas|while|nevertheless|except|despite|besides|albeit)
      - (apart from|aside from|other than|in spite of|with the exception of)
      - ", (yet|only|just)"
      - ";"
  - name: mark
    phrases: ["[ ]", "[]", "[x]", "(+)", "(-)", ☐, ☑, ☒, •, "|"]
  - name: label
    ends: [absent, possible, historical]
    phrases: [":", " - ", ", +"]
  - name: new clause
    ends: [absent, possible, historical]
    phrases:
      - (which|who|whose|because|so|therefore|thus|hence|then|until|when|where)
      - (he|she|they|we|i am|the patient|there)
      - and (is|was|were|are|has|had|have|will|a|an|the|his|her|it)
      - (due to|secondary to|owing to|leading to|resulting in|cause of|cause for|etiology of|source of|explanation for)
      - confirming
      - ", (showing|revealing|demonstrating|describing|indicating|supporting|requiring|making)"
      - ", (all|) (consistent|compatible|in keeping) with"
      - (to explain|to account for|reason for)
  - name: assertion
    ends: [absent, possible, historical]
    phrases:
      - (positive|+ve) for
      - (endorses|endorsed|admits|admitted|complains|complained|complaining|presents|presented|presenting)
      - (and|,) (reports|notes|states|describes|takes|uses|smokes|drinks|continues|remains|does|still)
  - name: observation
    ends: [absent, possible]
    phrases: [<be> (also|) <observed>, (can|could) be <observed>]
  - name: verb
    type: verb
    ends: [absent, possible]
    phrases:
      - (is|are|was|were|has|have|had|will|remains|remained|appears|appeared|became|underwent|received|developed)
      - (persists|persisted|improved|worsened|confirmed|disclosed|indicated|occurred)
      - <reveal>
  - name: earlier verb
    type: verb
    ends: [historical, family]
    phrases: [<reveal>]
  - name: qualifier
    type: weak
    ends: [absent]
    phrases: [with, after, during, following, since, before, for, at the site of, around, adjacent to, compared]
  - name: new finding
    type: weak
    ends: [absent, possible]
    phrases:
      - (, and|,|and) (<degree>|positive)
      - ", (a|an|the|his|her|with)"
  - name: the present
    ends: [historical]
    phrases:
      - (started|starting|began|beginning|onset|since)
      - (now|currently|current|today|presently|still|new|recent|recently|here|comes|came|returns|referred)
      - (is|was) (seen|brought|transferred|found|being|referred|admitted|evaluated|noted|hospitalized)
  - name: the patient
    ends: [family]
    phrases:
      - (patient|pt|herself|himself|personal history)
      - (says|said|states|stated|reports|reported|notes|noticed|thinks|feels|believes|describes|tells|told)
      - (brought|brings|called|found her|found him|witnessed|observed|present|at bedside|is concerned|presents|presented)
      - (deny|denies|denied)
      - (and|,) (she|he) (smokes|drinks|is|has)
  - name: consequence
    ends: [hypothetical]
    phrases:
      - (then|we will|i will|because|given|due to)
      - ", (he|she|they|we|i|you|the patient|please|call|contact|return|go|seek|give|start|take|consider)"

answers:
  - name: answer no
    status: absent
    phrases:
      - (no|n|none|nil|negative|neg|absent|false|denies|denied|0|zero|-ve|nonreactive|non-reactive)
      - (-)
      - (not|none) <observed>
      - (denies|denied|no) (any|current|) (use|history|evidence)
      - (none|not) (known|currently)
      - (ruled out|excluded|resolved|patient denies|pt denies)
  - name: answer never
    status: absent
    whole: false
    phrases: [never, 0 (/|of|out of) <count>]
  - name: answer unknown
    status: possible
    phrases:
      - (unknown|uncertain|unclear|unsure|indeterminate|equivocal|possible|probable|suspected|suspicious|pending|maybe)
      - (not|cannot be) (specified|assessed|determined|evaluated|known|stated|excluded|ruled out)
  - name: answer former
    status: historical
    whole: false
    phrases: [former, formerly, quit, ex, in the past]
  - name: answer past
    status: historical
    phrases: [past, previous, prior, previously, remote, stopped, past use]
  - name: answer relative
    status: family
    phrases: [(maternal|paternal|) <relative>]
  - name: answer yes
    status: present
    phrases: [(yes|y|present|positive|true|current)]
