# Named regular expressions. Letter case is ignored outside (?-i:...), and white space outside [...]; \s is any one blank.
# $name is one of the parts. If there is a group called `value`, it alone is the find, and the rest is its context.
parts:
  month: >-
    (?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?|oct(?:ober)?
    |nov(?:ember)?|dec(?:ember)?|enero|febrero|marzo|abril|mayo|junio|julio|agosto|sep?tiembre|octubre|noviembre
    |diciembre)(?![^\W\d])
  day: (?:[12]\d|3[01]|0?[1-9])(?:st|nd|rd|th)?(?!\d)
  year: (?:(?:19|20)\d\d|['’]\d\d)(?!\d)
  gap: (?:\.?,?\s{1,3}(?:of\s|del?\s|del\saño\s)?|[-/.]?)
  start: (?<![^\W_])  # as \b, but an underscore parts words too
  break: (?:[ ]?[.-][ ]?|[ ])
  number: \d{1,6}(?:[.,]\d{1,3}){0,2}
  unit: >-
    (?:(?:mg|mcg|[µμu]g|ng|pg|gm|grams?|kg|lbs?|pounds|oz|ml|dl|cc|iu|units|meq|mmol|[µμu]mol|mmhg|cm|mm|bpm|c?gy|kcal
    |copies|cells|cfu|tabs?|tablets?|caps?|puffs?|drops|degrees|(?-i:g))(?![\w:])|%|°|/(?:[µμum]l|mcl|mm3|min|hpf)|u/l)
  no_unit: (?![ ]?$unit)
  capitalised: (?-i:[A-ZÀ-ÞĀ-Ž])[^\W\d_]{1,30}(?:['’-](?-i:[A-Z])[^\W\d_]{1,30}){0,2}
  old: (?:9\d|1[01]\d|ninety(?:[ -](?:one|two|three|four|five|six|seven|eight|nine))?|(?:one|a)[ ]hundred(?:[ ]and[ ]\w+)?)
  person: (?:patient|pt|(?:grand)?(?:mother|father)|mom|mum|dad|wife|husband|sister|brother|aunt|uncle)
  years_old: (?:[ -]?(?:(?:years?|yrs?|y)\.?[ -]?(?:old|of[ ]age)|y[./]?o[mf]?)\b)
  id_cue: >-
    (?:mrn|mr|ssn|nhs|nhc|id|npi|dea|vin|csn|fin|acct|account|record|chart|policy|member|licen[cs]e|accession|pager|ext
    |serial|s/n|passport|claim|certificate|identifier)
  measure: >-
    (?:bp|blood[ ]pressure|hr|heart[ ]rate|pulse|rr|resp(?:irations|iratory[ ]rate)?|temp(?:erature)?|tmax|spo2|sao2|o2[ ]sat|sats?
    |bmi|wt|weight|ht|height|ef|lvef|gcs|apgars?|nihss|phq-?9|gad-?7|moca|mmse|gleason|meld|ecog|score|grade|stage|pain|strength
    |acuity|vision|i/o|na|sodium|potassium|chloride|bun|cr|creatinine|glucose|wbc|rbc|hgb|hb|hemoglobin|hct|hematocrit|plts?
    |platelets?|inr|ptt|hba1c|a1c|tsh|alt|ast|ldl|hdl|ldh|psa|crp|esr|bnp|nt-probnp|ck|cpk|egfr|troponin|ferritin|lipase|d-dimer
    |hcg|cd4|anc|afp|viral[ ]load|triglycerides|cholesterol|titer|count)

# What is hidden. A `weak` pattern has only its form to go by, so it yields to the guards and to any other find.
# One with `only_if` goes beyond Safe Harbor, and applies only beside a tagger that was taught that category.
identifiers:
  e-mail address:
    label: EMAIL
    pattern: (?<![\w.%+'-])[\w.%+'-]{1,100}@[\w-]+(?:\.[\w-]+)*\.[a-z][\w-]+
  e-mail address with no domain, but no dose at a time:
    label: EMAIL
    pattern: (?<![\w.%+'-])(?!\d|$unit)[\w.%+'-]{3,100}@[a-z][\w-]+
  web address:
    label: URL
    pattern: \b(?:(?:https?|ftp)://|www\.)[^\s<>"]*[^\s<>".,;:!?)\]]
  bare domain:
    label: URL
    pattern: (?<![\w.@-])(?:[\w-]{1,63}\.){1,5}(?:com|org|net|edu|gov|nhs\.uk|co\.uk|io)\b(?:/[^\s<>"]*[\w/])?
  IP or MAC address:
    label: URL
    pattern: >-
      \b\d{1,3}(?:\.\d{1,3}){3}\b | \b(?:[\da-f]{1,4}::?){4,7}[\da-f]{1,4}\b
      | \b[\da-f]{4}(?::[\da-f]{1,4}){0,6}::[\da-f]{1,4}(?::[\da-f]{1,4}){0,6}\b
  date, year first:
    label: DATE
    pattern: (?<!\d)(?:19|20)\d\d[-/.]\d\d?[-/.]\d\d?(?!\d)(?:T\d\d:\d\d(?::\d\d)?Z?)?
  date in numbers:
    label: DATE
    pattern: >-
      (?<!\d)(?<!\d[./])(?:[0-2]?\d|3[01])([-/.])(?:[0-2]?\d|3[01])\1(?:\d{4}|\d\d$no_unit)(?!\d)
      | \b\d\d?[ ]\d\d?[ ](?:19|20)\d\d\b$no_unit
  day, then month:
    label: DATE
    pattern: >-
      (?<![\d./:])$day(?:-$day)?(?!\s(?-i:may)\s[a-z]|\.\s(?-i:May)\s[a-z])$gap$month
      (?!$gap$day$gap$year)(?:$gap$year|[-/]?\d\d\b)?
  month, then day or year:
    label: DATE
    pattern: $start$month$gap(?:$year|$day(?:-$day)?$no_unit(?:$gap$year)?)
  month alone:
    label: DATE
    pattern: \b(?:in|since|last|next|this|until|early|late|mid)[ -](?P<value>(?!(?-i:may|mar|MAR|OCT|dec|sep|aug)\b|mayo)$month)
  relative date:
    label: DATE
    only_if: dates
    pattern: \b(?:last|next)[ ](?:week|month|year|$month)\b
  month and year in numbers:
    label: DATE
    weak: true
    pattern: (?<![\w/.-])(?:1[0-2]|0?[1-9])[-/]$year
  month and day after a preposition:
    label: DATE
    pattern: >-
      \b(?:on|since|until|dated|dob|dos|lmp):?[ ](?P<value>(?:1[0-2]|0?[1-9])/$day)(?![\w/]|\.\d)$no_unit
      (?![ ](?:strength|pain|of|ns|normal|sides|bottles)\b)
  month and day, but no grade or fraction:
    label: DATE
    weak: true
    pattern: (?<![\w/.])(?!(?:1/2|[12]/3|[1-4]/4|[1-5]/[56]|(?:\d|10)/10)\b)(?:1[0-2]|0?[1-9])/$day(?![\w/]|\.\d)
  phone number:
    label: PHONE
    pattern: >-
      (?<!\d)(?<!\d\.)(?:\+\d{1,3}$break?|1$break)?(?:\(\d{2,5}\)$break?\d{3,4}$break?|\d{3,5}$break\d{3,4}$break)\d{3,4}
      (?:[ ]?x\d+)?(?!\d)$no_unit
  international phone number:
    label: PHONE
    pattern: \+\d(?:[ .()-]{0,2}\d){7,14}
  phone number after its cue:
    label: PHONE
    pattern: \b(?:phone|tel|telephone|fax|mobile|callback)\.?[\s:#]{1,4}(?P<value>\d(?:[ .-]?\d){4,14})
  local phone number:
    label: PHONE
    weak: true
    pattern: (?<![\w.-])\d{3}-\d{4}(?!\d) | \b\d{2,3}(?:[ .]\d{2,3}){3,4}\b
  social security number:
    label: ID
    pattern: (?<![\w-])\d{3}([ -])\d\d\1\d{4}(?![\w-])
  long number:
    label: ID
    weak: true
    pattern: $start(?:[a-z\d]{1,20}-){0,4}[a-z]{0,20}(?<!\d\.)(?:\d{5,}|\d{2,4}-\d{2,4}-\d{2,})[^\W_]*(?:-\w+)*
  capitals and digits:
    label: ID
    weak: true
    pattern: (?-i:$start[A-Z]{1,6}-?\d{4,}\w*(?:-\w+)* | \b\d[A-Z][A-Z\d]\d-?[A-Z][A-Z\d]\d-?[A-Z]{2}\d\d\b)
  vehicle identification number:
    label: ID
    pattern: \b(?=[a-z]{0,14}\d[a-z]{0,14}\d)(?=\d{0,16}[a-z])[a-z\d]{17}\b
  number after its cue:
    label: ID
    pattern: >-
      \b$id_cue\.?(?:[ ]?(?:number|no\.?))?(?:[ ]is)?[\s:#=]{1,4}
      (?P<value>(?>[a-z-]{0,8}\d[\w-]+(?:[ .]\d{2,}(?![\d/-]))*(?:/\d{2,})*))$no_unit
  age over 89:
    label: AGE
    pattern: (?<![\w.])$old(?=$years_old|(?:th|st|nd|rd)[ ]birthday|[ -](?:years?[ ])?(?:male|female|man|woman)\b)
  age over 89 after its cue:
    label: AGE
    pattern: >-
      \b(?:aged?(?:[ ]of)?|turn(?:ed|s|ing)|(?:died|passed|passed[ ]away)[ ]at|lived[ ]to(?:[ ]be)?|(?:s?he|who)[ ](?:is|was)(?:[ ]now)?)
      [ :=]{1,3}(?P<value>$old)\b(?![./]\d)$no_unit(?![ ](?:days|weeks|months|percent))
  age over 89 beside a person:
    label: AGE
    pattern: >-
      \b(?!$measure\b)(?:$person|$capitalised)(?:,[ ](?=\d+,)|[ ]\((?=\d+\)))(?P<value>9\d|10\d)\b
  age over 89 said of a person:
    label: AGE
    pattern: >-
      \b(?:$person|(?-i:Mrs?|Ms|Miss)\.?[ ]$capitalised)[ ](?:is|was)(?:[ ]now)?[ ](?P<value>9\d|10\d)\b(?![./]\d)$no_unit
      (?![ ](?:days|weeks|months|percent))
  age over 89 with the sex:
    label: AGE
    weak: true
    pattern: (?<![\w.])(?:9\d|10\d)(?=[ ]?(?-i:[MF])\b)
  name after a title:
    label: NAME
    pattern: \b(?-i:Drs?|Mrs?|Ms|Miss|Mx|Prof)(?:\.[ ]?|[ ])(?!(?:The|She|Patient|Apt|Suite)\b)(?P<value>$capitalised)
  initials of author and typist:
    label: NAME
    pattern: (?m:^)[ \t]{0,8}(?P<value>(?-i:[A-Z]{2,3}[/:][a-z]{2,3}))(?<!:no)(?<!:yes)(?<!:neg)(?<!:pos)(?<!:wnl)(?=[ ]{2}|\t|[ ]?(?m:\r?$$))
  street address:
    label: LOCATION
    weak: true
    pattern: >-
      \b\d{1,5}[ ](?:[NSEW]\.?[ ])?(?:$capitalised[ ]){1,3}(?:street|avenue|ave|road|rd|boulevard|blvd|lane|terrace|parkway|highway)\b
      | \bp\.?o\.?[ ]box[ ]\d+
  named branch:
    label: ORGANIZATION
    weak: true
    pattern: \b(?:the|our)[ ](?P<value>$capitalised(?:[ ]$capitalised){0,2})[ ](?-i:location|branch|campus)\b
  British or Canadian postcode:
    label: LOCATION
    weak: true
    pattern: (?-i:\b[A-Z]{1,2}\d[A-Z\d]?[ ]\d[ABD-HJLNP-UW-Z]{2}\b | \b[A-Z]\d[A-Z][ ]\d[A-Z]\d\b)

# Clinical content, which stays. `clears` says what a guard takes from a find: any `part`, its `edges`, or only a `whole` one.
# A tagger that was taught the category in `unless` may hide it all the same.
guards:
  number with a unit:
    clears: part
    pattern: (?<![\w./-])$number(?:[ ]?(?:-|to|x|/)[ ]?$number){0,2}[ -]?$unit
  vital sign, laboratory value or score:
    clears: part
    pattern: >-
      \b$measure(?:[ ](?:is|was|of|at|to|now|level|count|rose|fell|peaked)){0,3}[ \t:=|]{1,3}[<>]?
      (?>$number(?:-\d{1,3})?)(?![/-]?\d)(?![ -]?$month)
  blood pressure or score out of a total:
    clears: part
    pattern: >-
      (?:\b(?:bp|blood[ ]pressure)[ :]{1,2}|(?<![\w/.-]))(?:[6-9]\d|[12]\d\d)/(?:[3-9]\d|1\d\d)(?![/-]?\d)
      | \b(?:pain|strength|grade|score|gcs|apgars?|moca|mmse|phq-?9|vision|acuity)(?:[ ](?:is|was|of|at))?[ :]{1,2}
      (?:\d\d?/(?:4|5|6|9|10|15|27|30)|20/\d{2,3})(?![/-]?\d)
  blood gas or ventilator settings:
    clears: whole
    pattern: (?<![\w/.])(?:[67]\.\d\d|[2-7]\d0)(?:/\d{1,3}){2,4}(?![\d/])
  grade:
    clears: part
    pattern: (?<![\w/])\d\d?\+?/\d\d?(?=[ ](?:pain|strength|systolic|diastolic|murmur|in[ ]severity|tab|power|vision)\b)
  rating out of ten:
    clears: whole
    pattern: \b(?:at[ ]about|as[ ]an?|rate[sd](?:[ ](?:it|them|this))?(?:[ ]a[ts]?)?)[ ](?:\d|10)/10\b(?![/-]\d)
  duration:
    clears: part
    pattern: (?<![\w/.-])\d{1,3}(?:[ ]?(?:-|to)[ ]?\d\d?)?[ -](?:minute|hour|day|week|month)s?\b
  age under 90:
    clears: part
    unless: ages over 89
    pattern: (?<![\w/.-])[1-8]?\d$years_old | \baged?[ :]{1,2}[1-8]?\d\b(?![/-]\d)
  time of day:
    clears: whole
    pattern: \b\d\d?:\d\d(?::\d\d)?(?:[ ]?[ap]m)?\b | \b\d\d?[ ]?[ap]m\b
  year or weekday alone:
    clears: whole
    unless: dates
    pattern: \b(?:in|since)[ ](?:19|20)\d\d\b(?![/.-]\d) | \b(?:on|last|next|since)[ ](?:mon|tues|wednes|thurs|fri|satur|sun)day\b
  clinical code:
    clears: whole
    pattern: >-
      \b(?:icd(?:-?(?:9|10))?(?:-cm)?|cpt|loinc|snomed|hcpcs)(?:[ ]code)?[ :]{1,3}[a-z]?\d[\d.-]{1,12}
      | \b(?:covid-?19|sars-cov-2|ca[ -]?(?:125|19-9)|ki-?67|[ctls]\d\d?-[ctls]?\d\d?|y?[cp]?t[0-4][a-d]?n[0-3x]\w{0,4}|rs\d+|g\dp\d{1,4})\b
  eponym:
    clears: whole
    pattern: >-
      \b(?:addison|alzheimer|barrett|bell|crohn|cushing|down|gilbert|graves|hashimoto|hodgkin|huntington|kaposi|kawasaki|lyme|lynch
      |marfan|meniere|paget|parkinson|raynaud|sjogren|turner|wilson|baker|colles|jones|morton|ewing|wilms|guillain-barr[eé]
      |stevens-johnson|wolff-parkinson-white|ehlers-danlos|lou[ ]gehrig|epstein-barr|von[ ]willebrand|west[ ]nile)(?:['’]s?)?
      [ ](?:disease|syndrome|palsy|esophagus|lymphoma|sarcoma|thyroiditis|phenomenon|cyst|fracture|neuroma|tumou?r|virus|dementia)
      | \b(?:murphy|homans?|hawkins|mcburney|allen|thompson|hoffman|weber|o['’]brien)(?:['’]s)?[ ](?:sign|point|maneuver)
      | \b(?:alzheimer|parkinson|crohn|hodgkin|hashimoto)['’]s\b
      | \b(?:babinski|romberg|lachman|tinel|phalen|spurling|valsalva|trendelenburg|apgar|doppler|holter|achilles)\b
      | \b(?:foley[ ]cath|glasgow[ ]coma|gleason[ ](?:score|grade|\d)|(?:wells|braden|morse|bishop|framingham)[ ](?:score|criteria|scale|risk))
  drug, by its stem:
    clears: whole
    pattern: >-
      \b[a-z]{2,20}(?:cillin|mycin|cycline|floxacin|azole|statin|sartan|pril|olol|dipine|semide|thiazide|formin|gliptin|flozin|glutide
      |parin|xaban|azepam|oxetine|triptan|profen|codone|isone|mab|tinib|platin|caine|pentin)\b
  heading or pronoun:
    clears: whole
    pattern: >-
      \b(?:she|he|his|her|they|the[ ]patient|patient|pt|chief[ ]complaint|history[ ]of[ ]present[ ]illness|review[ ]of[ ]systems
      |(?:past[ ])?(?:medical|surgical|social|family)[ ]history|physical[ ]exam(?:ination)?|assessment(?:[ ]and[ ]plan)?|plan|impression
      |allergies|medications|vitals|results|instructions|(?:brief[ ])?hospital[ ]course|discharge[ ]summary|emergency[ ](?:department|room)
      |hpi|(?-i:RO[SM])|he?ent|nkda|icu|dob|mrn)\b
  label of the next field:
    clears: edges
    pattern: \b(?-i:DOB|MRN|NHS|SSN)(?=[ :]{1,3}(?:No\.?[ ]|number[ ])?\d)
  function word:
    clears: edges
    pattern: >-
      \b(?:(?-i:he|an|to|so|in|on|at|as|by|of|or|is|it|we|no)|she|his|her|him|they|their|and|was|were|has|had|with|for|from|that|who
      |(?-i:the))\b
  possessive, unless it may be part of a name such as St. Anne's:
    clears: edges
    unless: places, facilities and employers
    pattern: (?<=\w)['’](?-i:s)\b(?![ ](?-i:[A-Z]))
