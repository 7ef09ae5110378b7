# Section titles. `status` is that of everything in the section, unless a stronger cue says otherwise.
# The format is in docs/statuses.md.
sections:
  - name: family history
    status: family
    phrases:
      - (pertinent|relevant|significant|past|) (family|familial|fam) (medical|health|cancer|psychiatric|) (history|hx)
      - family history of (cancer|illness|disease)
      - (fh|fhx|fmh|fmhx|famhx|f/h)
  - name: past history
    status: historical
    phrases:
      - (past|prior|previous) (medical|surgical|psychiatric|ocular|obstetric|oncologic|) (history|hx)
      - (past|) (medical|surgical) (history|hx)
      - (past|) medical (and|/|&) surgical history
      - (past|prior|previous) (surgeries|operations|procedures|illnesses|hospitalizations|admissions|medications)
      - (resolved|inactive) problems
      - (pmh|pmhx|psh|pshx)
  - name: differential diagnosis
    status: possible
    phrases: [differential (diagnosis|diagnoses|), ddx]
  - name: precautions
    status: hypothetical
    phrases:
      - return precautions
      - warning signs
      - (possible|potential) (side effects|complications)
      - when to (call|return|seek help|seek care)
      - risks (and benefits|)
  - name: pertinent negatives
    status: absent
    phrases: [pertinent negatives]
  - name: chief complaint
    phrases:
      - (chief|presenting) (complaint|complaints|concern|problem)
      - reason for (visit|admission|consultation|consult|referral)
      - cc
  - name: present illness
    phrases:
      - history of (the|) (present|presenting|current) (illness|complaint)
      - (interval|brief|clinical|) history
      - (hpi|hpc|subjective|present illness|case presentation|case report)
  - name: social history
    phrases:
      - (personal and|family and|family/|) social (history|hx)
      - social (and|/) family history
      - (social|sh|shx|soc hx|habits|lifestyle|substance use)
  - name: problems
    phrases: [(active|current|) (problems|problem list), comorbidities, pertinent positives]
  - name: medications
    phrases:
      - (current|home|discharge|admission|outpatient|) (medications|meds)
      - medications on (admission|discharge)
  - name: allergies
    phrases: [(drug|medication|) allergies, adverse reactions]
  - name: immunizations
    phrases: [immunizations, immunisations, vaccinations]
  - name: review of systems
    phrases: [review of (systems|symptoms), (systems|system) review, ros]
  - name: examination
    phrases:
      - (physical|clinical|mental status|) (examination|exam)
      - (on examination|o/e|objective|vitals|vital signs|vitals reviewed)
  - name: results
    phrases:
      - (pertinent|lab|laboratory|test|) results
      - (labs|laboratory|laboratory data|imaging|studies|investigations|diagnostics)
  - name: indication
    phrases:
      - (clinical|) (indication|indications)
      - clinical (information|data|details)
      - reason for (exam|examination|study)
  - name: procedure
    phrases:
      - (procedure|procedures|operation) (performed|)
      - (technique|comparison|specimen|specimens|description of procedure)
  - name: findings
    phrases: [(operative|) findings, (gross|macroscopic|microscopic) (description|examination)]
  - name: course
    phrases: [(brief|) (hospital|clinical|ed|emergency department) course]
  - name: diagnosis
    phrases:
      - (final|discharge|admission|admitting|principal|primary|secondary|clinical|) (diagnosis|diagnoses)
      - (preoperative|postoperative|pathologic|pathological|final pathologic) (diagnosis|diagnoses)
  - name: assessment
    phrases:
      - (assessment|impression) (and plan|& plan|/plan|)
      - (a/p|a&p|conclusion|conclusions|summary|discussion|interpretation|medical decision making)
  - name: plan
    phrases:
      - (treatment|) plan
      - (discharge|patient|) instructions
      - (recommendation|recommendations|disposition|follow-up|follow up)
  - name: comment
    phrases: [comment, comments, addendum]
