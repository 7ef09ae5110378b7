# The grammar of invented_phi.py. A rule's choices are parted by line ends or by " | ".
# {rule} is another rule, a field of Faker or a kind of entity from the corpora; <a|b> is a choice in place; # is a digit and ^ a letter;
# ¦ and ˆ stand for | and ^ themselves.
labels:
  NAME: [person, first, last]
  LOCATION: [address, street, city, town, zip]
  ORGANIZATION: [facility, employer]
  DATE: [date]
  PHONE: [phone]
  ID: [id]
  EMAIL: [mail]

# Sentences of the corpora that may hold an identifier of their own are left out.
unmarked: >-
  \b(?:Dr|Mrs?|Ms|Miss|Mister|Doctor [A-Z]\w*|XYZ|ABC\w*|MM/DD|January|February|March|April|May|June|July|August|September|October|November|December
  |Hospitals?|University|Center|Clinic|College|Institute|Inc|Ltd|Corp\w*|Co|GmbH|USA|Japan|Germany|Province|County|Memorial|Manor|Springs|Harbor
  |Bartow|Norwich|Purdy|Tacoma|Bremer\w*|Chevron|Avon|York|Walter|Sierra|Munich|Santa|Sacaton|Coolidge|Newport|Wal|Genesis|Wichita|Fed|Cruces|Breckenridge
  |Pratt|Vail|Cheyenne|Barney|Baltimore|Fayetteville|Taco|Houston|John|Diego|Easton|Seattle|Shanghai|Tokyo|Beijing|Minneapolis|Thanksgiving|Christmas
  |Maine|Arizona|Kansas|Pennsylvania|Maryland|Carolina|Colorado|Iowa|Tennessee|California|Oklahoma|Texas|Florida|Ohio|Sichuan|Hebei)\b|\d/\d+/\d|\d{5}

# What is swapped for an identifier in the corpora's sentences.
swaps:
  '^(?:The patient|Patient|This patient|He|She)\b|\bthe patient\b': '{patient}'
  '\b(?:our|the|a local|another|an outside) (?:hospital|clinic|institution|department|emergency (?:room|department))\b': '{facility}'
  '\b(?:today|yesterday|\w+ (?:days|weeks|months|years) (?:ago|later))\b': 'on {date}'
  '\b(?:his|her) (?:wife|husband|mother|father|son|daughter|sister|brother|doctor|physician)\b': '<his|her> {kin}<,|> {somebody}'
  '(?=\.$)': ' {aside}'
  '(?=, | and | but | with )': ' {aside}'
  '\A': '<{date}:|{first}:|Per {somebody},|According to {doctor},|At {facility},|On {date},|In {city},|{person} -|{heading}:> '

rules:
  aside: |
    {where} | {where} | {when} | {when} | per {doctor} | per {somebody} | ({doctor}) | ({last}) | ({facility}) | ({date}) | <with|by|for|to> {somebody} | <before|after|since> <leaving|visiting|joining> <{facility}|{employer}|{city}> | <while|when> <at|in> <{facility}|{employer}|{city}> | {where} {when} | {vague} | in {service} | ({brand}) | ({team}) | ({eponym})
  team: Ortho | Neuro | NSGY | Cards | GI | ID | Renal | Pulm | Heme/Onc | Psych | Gen surg | IR | Derm | Uro | Endo | Rheum | Optho | OB | Peds | PT/OT | SLP | SW | CM | RT | EMS | Anesthesia | Vascular | Trauma | Pharmacy | Nutrition | Wound care | Hospice | Cath lab | Tumor board | Eye clinic | Rad onc | Plastics | Night float | Charge nurse
  note_title: '<ED|ER|ICU|Nursing|Night shift|Day shift|Triage|Admission|Transfer|Consult|Clinic|Office|Telephone|Procedure|Delivery|Death|Therapy|Interval|Brief|Annual|Well child|Pre-op|Post-op|Home visit|Sick visit|Laboratory|{team}|{team}|{service}> <note|note|report|summary|eval|evaluation|f/u|handoff|minutes|encounter|visit|letter|intake|rounds|record|consult|flowsheet|message|orders>'
  system: Eyes | Ears | Nose | Throat | HENT | Head | Mouth | Lungs | Heart | Chest | Back | Breast | Abdomen | GU | Lymph | Gait | Palpation | Inspection | Examination | Percussion | Strength | Sensation | Reflexes | Mood | Affect | General | Endocrine | Hematologic | Integumentary | Neurological | Psychiatric | Extremities | Left hand | Right knee | Medical Reasoning | Additional Testing | Medical Treatment | Specialist Referrals | Diet | Activity | Lines | Drains | Dispo | Drawn | Specimen | Margins | Tobacco | Alcohol
  shorthand: |
    NAD | A&Ox3 | RRR, no m/r/g | CTAB | abd soft NT/ND | PERRLA, EOMI | no c/c/e | NPO after MN | OOB to chair | WBAT LLE | s/p ORIF | h/o CAD, HTN, HLD, DM2 | c/o SOB, DOE | r/o MI | d/c home | RTC prn | f/u w/ PCP | no SI/HI | VSS, afebrile | voiding qs | tol PO | PIV L AC | NSR on tele | CXR neg | UA pending | BCx x2 NGTD | 3#w#d | POD # | hep gtt | DVT ppx | MAE | LMA # | ETT 7.5 | I/O even | R TKA | L hemiparesis | w/ assist x1 | FHT 1##s | OD 20/##, OS 20/## | CN II-XII intact | TTP RLQ | ROM #0 deg | will cont to monitor | MD aware | at 0#3# | ##.# | bed # | Tanner # | I called back | no answer | {vital} | {lab} | {med} | {problem} | {eponym} | {score} | {instrument}
  instrument: <Kocher|Pfannenstiel|McBurney|Bovie|Kelly|Allis|Babcock|DeBakey|Metzenbaum|Richardson|Deaver|Yankauer|Veress|Hasson|Seldinger|Kerrison|Kirschner|Steinmann|Esmarch|Fogarty|Amplatz|Judkins|Macintosh|Miller|Dobhoff|Salem|Tenckhoff|Unna|Hoyer|Monocryl|Prolene|Kerlix|Mayo|Adson> <incision|clamp|forceps|retractor|needle|technique|wire|catheter|blade|tube|scissors|dressing> | <Cockcroft-Gault|Harris-Benedict|Mifflin-St Jeor|Parkland|Friedewald|Bazett|Fick|Kaplan-Meier|Salter-Harris|Kellgren-Lawrence|Fitzpatrick|Snellen|Cobb|Fleischner|Bethesda|Milan|Light's|Los Angeles|Forrest|Stanford> <formula|equation|estimate|type|grade|criteria|classification> | <E. coli|C. diff|H. pylori|S. aureus|K. pneumoniae|Candida|Giardia|Serratia|Norwalk virus>
  jotting: |
    {shorthand} | {shorthand} | {shorthand} | {shorthand} | {shorthand} | {team} <consulted|following|aware|to see|signed off|recs appreciated>
    {team} (<{last}|{last}|{doctor}>) <aware|following|to see|paged|> | <per|d/w|seen by|cleared by> {team} <{last}|({last})|{doctor}> | <per|d/w|w/|to|by> <{last}|{first}|{doctor}> | {kin} {first} <updated|at bedside|called|>
    <from|to|at|txf from|OSH|prev at|bed at> <{facility}|{facility}|{city}> | <{procedure}|{lab}|scoped|seen|cx|echo|those from|last dose|due|started|drawn> {date} | <cb|ph|call> {phone} | {last} <to follow|agrees|on call|to call back|covering>
  jottings: |
    {jotting}<,|.|;> {jotting} | {jotting}<,|.|;> {jotting}<,|.|;> {jotting}<.|> | {jotting}. {jotting}, {jotting}. {jotting}, {jotting}. | <bed #|rm ###|> {patient} {aged} {jotting}, {jotting}
    {note_title} | {note_title}<,| -|:> <{date}|{facility}|{doctor}|{person}|{service}|{city}> | {system}: <{shorthand}|{problem}|normal|Denies {problem}.|> | <-|•> {system}<:| of {system}:> <{problem}|Endorses {problem}.|>
  person: |
    {given} {family} | {given} {family} | {given} {family} | {given} {family} | {given} {family} | {given} ^. {family} | {given} ^. | {given} ^. | {given} ^
    {family}, {given} | {family}, {given} ^<.|> | {family},{given} | ^. {family} | ^.^. {family} | ^ {family} | {given} {given} {family} | {given} {family}-{family}
    {given} {family} {family} | {given} <van|de|del|al|bin|von|de la|van der|St.|da> {family} | {given} {family}<, Jr.| Jr| III| Sr.> | {given}-{given} {family} | {given} "{given}" {family} | {family} {given}
  first: '{given}'
  last: '{family} | {family} | {family} | {family} | {family} | {family}-{family} | ^.'
  given: '{us_first} | {us_first} | {us_first} | {any_first} | {any_first} | {any_first} | {word_first}'
  family: '{us_last} | {us_last} | {us_last} | {any_last} | {any_last} | {any_last} | {any_last} | {word_last} | {namesake}'
  word_first: Will | Bill | Rose | Hope | Grace | Faith | Joy | May | June | April | Mark | Pat | Sue | Art | Ray | Dawn | Summer | Autumn | Hunter | Chase | Frank | Rob | Gene | Iris | Ivy | Lily | Penny | Ruby | Sandy | Rich | Drew | Max | Bob | Jo | Al | Ed | Buddy | Precious | Destiny | Mercy | Sunny | Wei | Li | Minh | Ji-woo | Min-jun | Mohammed | Fatima | Aaliyah | DeShawn | Keisha | Tyrone | Dakota | Georgia | Virginia | Austin | Liz | Tom | Jim | Meg
  word_last: White | Black | Brown | Green | Gray | Young | Long | Short | Little | Small | Strong | Rice | Bell | Stone | Wood | Hill | Fox | Wolf | Bird | Fish | Cook | Baker | Mason | Page | Price | King | Day | Weeks | Winter | Frost | Snow | Rivers | Banks | Burns | Payne | Hart | Head | Hand | Best | Good | Love | Church | Park | Ward | Hall | Lane | West | North | Kim | Ng | Wu | Xu | Le | Vo | Oh | Singh | Patel | Nguyen | O'Brien | O'Neil | McDonald | D'Angelo | Begay | Yazzie | Doe | Al-Hassan | Cohen
  namesake: Parkinson | Wilson | Graves | Addison | Cushing | Hodgkin | Murphy | Foley | Barrett | Turner | Allen | Bell | Baker | Homan | Thompson | Jones | Smith | Wells | Gilbert | Hashimoto | Kawasaki | Bishop | Morton
  title: Mr. | Mrs. | Ms. | Mr. | Ms. | Miss | Mr | Mrs | Ms | Mx.
  patient: '{person} | {person} | {first} | {first} | {title} {last} | {title} {last} | {title} {person}'
  somebody: '{first} | {first} | {first} | {person} | {person} | {title} {last}'
  doctor: 'Dr. {last} | Dr. {last} | Dr {last} | Dr. {person} | Dr. {person} | {person}, {degree} | {person} {degree} | <Prof.|Doctor|Nurse|NP|PA|RN|Drs. {last} and|Sister|Chaplain> {last} | {last} | {person}'
  degree: MD | M.D. | DO | RN | NP | PA-C | PhD | MD, FACS | LCSW | PharmD | DPT | CRNA | APRN | MBBS | FRCP | RD | BSN | PGY-# | MS# | OTR/L | CNM | DDS
  kin: wife | husband | son | daughter | mother | father | sister | brother | partner | niece | nephew | grandson | granddaughter | aunt | uncle | friend | neighbor | caregiver | mom | dad | fiancee | cousin | roommate | guardian | son-in-law | boyfriend | girlfriend | case manager | social worker | therapist | pastor | teacher | landlord | dtr
  role: Attending | Surgeon | Assistant | Resident | Provider | PCP | Referring physician | Ordered by | Signed by | Author | Dictated by | Read by | Pathologist | Radiologist | Anesthesia | Consultant | Nurse | Technologist | Cosigner | Interpreter | Scribe | cc | Attn | From | To | Prescriber | Witness | GP | Verified by | Sonographer
  place: '{real_city} | {real_city} | {big_city} | {big_city} | {big_city} | {us_city} | {any_city} | {nature}<ville|field|ton|wood|dale|port| Falls| Heights| Springs| Park| Creek>'
  big_city: New York | New York City | NYC | Los Angeles | LA | Chicago | Houston | Phoenix | Philadelphia | San Antonio | San Diego | Dallas | San Jose | Austin | San Francisco | Seattle | Denver | Boston | Nashville | Detroit | Portland | Las Vegas | Memphis | Baltimore | Milwaukee | Atlanta | Miami | Minneapolis | Tampa | New Orleans | Cleveland | Pittsburgh | St. Louis | Cincinnati | Orlando | Salt Lake City | Brooklyn | the Bronx | Queens | Manhattan | Omaha | Tulsa | Boise | Fresno | Albany | Buffalo | Richmond | Rochester | Springfield | Madison | Durham | Ann Arbor | Palo Alto | London | Leeds | Manchester | Toronto | Sydney | Dublin | Tucson | Duluth | El Paso | Newark | Sacramento
  nature: Oak | Maple | Cedar | Pine | Elm | Willow | Birch | River | Lake | Green | Spring | Fair | Brook | Clear | Red | Stone | Sun | Bay | Hill | Rock | Ash | Mill | West | North | East | South | Silver | Meadow | Harbor | Rose
  city: '{place} | {place} | {place} | {place} | {place}, {state_abbr} | {place}, {state_abbr} | {place}, {state} | {us_last} County | {state}'
  town: '{place}, {state_abbr} {code} | {place} {state_abbr} {code} | {place}, {state} {code} | {place} {uk_postcode}'
  code: '##### | ##### | #####-####'
  zip: '{code} | {code} | {uk_postcode}'
  road: '{us_street} | {any_street} | <#|##|###|####> <N. |W |South |||>{road_name} <St|St.|Street|Ave|Avenue|Rd|Road|Blvd|Lane|Dr|Drive|Way|Ct|Close|Terrace><|||, Apt #^|, Suite ###| Unit ##> | <PO|P.O.> Box ### | {road_name} <Street|Avenue|Road>'
  road_name: '{nature} | {nature} | {us_last} | Main | High | Church | #th'
  street: '{road}'
  address: '{road}, {town} | {road}, {place} | {road} {town} | {road}'
  patron: |
    {place} | {place} | {big_city} | {us_last} | {us_last} | {any_last} | <St.|St|Saint> {us_first}<'s|'s|> | {nature}<side|view|wood|crest|land| Valley| Ridge| Grove> | {nature}<side|view|wood| Valley>
    <Mercy|Good Samaritan|Sacred Heart|Holy Cross|Providence|Baptist|Methodist|Presbyterian|Trinity|Unity|Hope|Grace|Summit|Sunrise|Evergreen|Central|Metro|City|County|Memorial|University|Children's|General|Downtown|Veterans> | {known} | {known} | {state} | <Mount|Mt.> {us_last} | ^^^
  coined: '{patron} | {nature}<fall|mere|haven|gate|stead|wick|mont|bridge> | {nature} {nature} | {any_last}'
  known: Mayo | Johns Hopkins | Stanford | UCLA | UCSF | NYU Langone | Mount Sinai | Mt. Sinai | Cedars-Sinai | Mass General | MGH | Brigham and Women's | Kaiser Permanente | Kaiser | Duke | Emory | Vanderbilt | Northwestern | Baylor | MD Anderson | Sloan Kettering | Dana-Farber | UPMC | Beth Israel | Bellevue | Geisinger | Ochsner | Sutter | Scripps | Rush | Tufts | Yale New Haven | Columbia | NewYork-Presbyterian | Henry Ford | Walter Reed | Intermountain | Banner | Harborview | Parkland | Grady | Royal Free | Guy's | OHSU | UW | Penn | Harvard
  facility: |
    {patron} <Hospital|Hospital|Medical Center|Clinic|Clinic|General Hospital|Memorial Hospital|Health|Health Center|Health System|Regional Medical Center|Community Hospital>
    {patron} <Hospital|Medical Center|Clinic|General|Memorial|Medical Group|Healthcare|Hosp.|Med Ctr|Med|Infirmary|VA|University Hospital|Children's Hospital|Medical>
    {patron} <Family Practice|Pediatrics|Cardiology Associates|Cancer Center|Heart Institute|Nursing Home|Rehab|Hospice|Pharmacy|Imaging|Urgent Care|Dialysis|Manor|Assisted Living|Orthopedics|Laboratories|Surgery|Home Health|Care Home|NHS Trust>
    {coined} <Behavioral Health|Health|Care|Recovery Center|House|Lodge|Mission|Shelter|Wellness|Geriatrics|Oncology|Eye Care|Dental|Physical Therapy|Women's Center|Senior Living|Hospital|Clinic> | {nature} <Pines|Oaks|Gardens|Acres|Meadows|Hills|Terrace|Village> | {patron} <ER|ED|VA|Med Center|Med. Center|Gen|Presbyterian|Methodist|Regional|Institute>
    {known} | {known} | <St.|Saint> {us_first}'s | <University|Children's Hospital|Medical Center|University Hospital> of {place} | {patron} <Hospital|Clinic>, {place}
  employer: |
    {company} | {company} | {patron} <Elementary|High School|Middle School|College|Academy|Church|Bank|Steel|Foods|Motors|Trucking|Construction|Farms|Police Department|Correctional Facility|Diner|Logistics|Mill>
    <Walmart|Amazon|Boeing|Target|Costco|FedEx|UPS|Ford|General Motors|Starbucks|Home Depot|Google|McDonald's|Tesco|Delta|Kroger|Walgreens|CVS|Amtrak|Uber|Lowe's|Safeway|IBM|Intel|Exxon|Caterpillar|John Deere|Marriott|Verizon|Comcast|Pepsi|Nestle|Toyota|Lockheed Martin|Wells Fargo|Burger King|Rite Aid|Aldi|Sears>
  day: '{day_number} | {day_number} | {day_number}th | <1st|2nd|3rd|21st|22nd|23rd|31st>'
  year: 19<4|5|6|7|8|9># | 20<0|1|2|2>#
  mon: January | February | March | April | May | June | July | August | September | October | November | December | Jan | Feb | Mar | Apr | Jun | Jul | Aug | Sept | Sep | Oct | Nov | Dec | Jan. | Oct.
  date: |
    {month_number}/{day_number}/{year} | {month_number}/{day_number}/## | {month_number}/{day_number} | {month_number}/{day_number} | <1|2|3|4|5|6|7|8|9>/<1|2|3|4|5|6|7|8|9> | {day_number}<JAN|MAR|JUL|OCT>{year} | {year}-0#-<0|1|2># | {mon} {day}, {year} | {mon} {day}, {year} | {mon} {day} | {mon} {year} | {day} {mon} {year}
    {day_number}-{mon}-## | {day} of {mon} | {mon} {day} '## | {month_number}/{year} | {day_number}.{month_number}.{year} | {mon} of {year} | <Christmas|Thanksgiving|New Year's Eve|Easter|Labor Day|Halloween|{mon}|{mon}|{mon}>
  phone: '###-###-#### | (###) ###-#### | ###.###.#### | ###-#### | +## ## #### #### | 0#### ###### | x#### | ### ### #### | #-####'
  id: '####### | ######### | ###### | ##### | ^###### | ^^-###### | ^^^######### | ###-##-#### | ^##-##### | ##-##-## | ####-#### | ^^-####-### | #^^^### | ^^^-#### | ### ### ### | ^#^#^#^## | #####-^^ | ^^^-###-###'
  mail: '{email} | {user_name}'
  id_key: MRN | MRN | MR# | Medical record number | Med Rec | Acct | Account no. | Patient ID | ID | SSN | Social Security | Member ID | Policy | Insurance ID | Medicare | Medicaid no | NPI | DEA | License | Accession | Case | Specimen no | Serial number | S/N | Plate | VIN | Encounter | CSN | FIN | Unit No | NHS number | Claim | Group | Study ID | Job | Chart | Passport | Rx no | Ref | Hospital number | health plan number | device ID
  date_key: DOB | D.O.B. | Date | Date of birth | DOS | Admitted | Discharged | Admit date | Date of service | Collected | Reported | LMP | EDD | Born | DD | DT | Next visit | Date of death | Exam date
  name_key: Patient | Name | Patient name | Pt | RE | Re | Client | Emergency contact | Next of kin | Guarantor | Mother | Father | Spouse | Contact | Subscriber | Health care proxy | Baby of | Resident | Informant | POA
  is: '<:|:|:|: |:| -| =|> '
  field: |
    {name_key}{is} {person} | {name_key}{is} {person} | {name_key}{is} {person} ({kin}) | {role}{is} {doctor} | {role}{is} {doctor} | {id_key}{is} {id} | {id_key}{is} {id} | {date_key}{is} {date} | {date_key}{is} {date} <##:##|>
    <Phone|Tel|Fax|Cell|Ph|Pager|Home|Callback>{is} {phone} | <Address|Home address|Addr|Residence>{is} {address} | <Facility|Location|Site|Hospital|Pharmacy|Practice|Sent from>{is} {facility} | <Employer|School|Work>{is} {employer}
    <City|Birthplace|County|Town>{is} {city} | <ZIP|Zip code|Postcode>{is} {zip} | <Email|E-mail|Username|Portal login>{is} {mail} | <First name|Preferred name|Given name|Goes by>{is} {first} | <Last name|Surname|Maiden name>{is} {last} | {plain_field} | {plain_field} | {plain_field} | {plain_field}
  plain_field: |
    <Age|AGE>{is} {age} | <Sex|Gender>{is} <M|F|Male|Female> | Allergies{is} <{drug}|NKDA|{drug}, {drug}|{brand}|Latex> | <Service|Department|Specialty|Clinic|Unit>{is} {service} | <Diagnosis|Dx|Indication|Reason for visit|CC|Problem>{is} <{condition}|{eponym}> | <Procedure|Exam|Study>{is} <{procedure}|{eponym}>
    <Race|Ethnicity|Language>{is} <White|Black|Asian|Hispanic|English|Spanish|Mandarin|African American> | <Code status|Status>{is} <Full Code|DNR/DNI|Final|Married|Inpatient> | <Insurance|Payer>{is} <Medicare|Medicaid|self-pay|commercial> | {vital} | {lab} | <Occupation|Job>{is} {job} | {role}{is} <none|self|pending|see above|on call|General|staff> | <Disposition|Condition>{is} <Home|Stable|Good|Fair|SNF>
  gap: '<,|;| /| -|||| ¦| ¦>'
  bullet: '<-|•|#.|*|• Plan:|Note:|Assessment:>'
  age: <1|2|3|4|5|6|7|8>#
  aged: '{age}-year-old <man|woman|male|female|patient|gentleman|lady> | {age} <yo|y/o|y.o.> <M|F|male|female> | {age}<M|F> | {age} year old <man|woman>'
  service: Cardiology | Neurology | Internal Medicine | Emergency Department | ICU | MICU | PACU | Orthopedics | Family Medicine | Oncology | Physical Therapy | Radiology | General Surgery | Pain Clinic | Urgent Care | the ED | the ER | Labor and Delivery | OB/GYN | ENT | GI | Palliative Care | Coumadin clinic | Social Work | Pathology | primary care | the cath lab | a skilled nursing facility | an outside hospital | home health | Behavioral Health | Weight Watchers | Alcoholics Anonymous
  heading: |
    CHIEF COMPLAINT | HISTORY OF PRESENT ILLNESS | HPI | REVIEW OF SYSTEMS | PHYSICAL EXAM | VITALS | RESULTS | ASSESSMENT AND PLAN | PLAN | IMPRESSION | INSTRUCTIONS | MEDICATIONS | Allergies | Social History | Family History | DISCHARGE SUMMARY | Hospital Course | Operative Note | Progress Note | Findings | Gross Description | Constitutional | HEENT | Neck | Respiratory | Cardiovascular | Gastrointestinal | Musculoskeletal | MSK | Neuro | Skin | Psych | Ext | Abd | CV | Subjective | Objective | Patient Education | Medical Decision Making | Follow-up | Sincerely, | Kind regards, | Dear Colleague, | Page # of # | CONFIDENTIAL | Department of {service} | Technique | Comparison | Addendum | Auscultation | Labs | PMH | A/P
  eponym: |
    {disease_namesake}<'s|'s|> <disease|syndrome|disease> | {sign_namesake}<'s|> <sign|test|maneuver> | <Parkinson's|Alzheimer's|Crohn's|Lyme|Graves'|Hashimoto's|Lachman|McMurray|Romberg|Tinel's|Phalen's|Raynaud's>
    <Bell's palsy|Barrett's esophagus|Hodgkin lymphoma|Baker's cyst|Colles fracture|Jones fracture|Morton's neuroma|Kaposi sarcoma|Ewing sarcoma|Wilms tumor|Lewy body dementia|West Nile virus|Rocky Mountain spotted fever|Epstein-Barr virus|Achilles tendinitis|Dupuytren's contracture|Mallory-Weiss tear|Schatzki ring|Heberden's nodes|Braxton Hicks contractions|St. Louis encephalitis|Philadelphia chromosome>
    <Foley catheter|Whipple procedure|Nissen fundoplication|Roux-en-Y bypass|Jackson-Pratt drain|Swan-Ganz catheter|Holter monitor|Pap smear|Mohs surgery|Hartmann pouch|Hickman line|Penrose drain|Bruce protocol|Trendelenburg position|Gram stain|Doppler study|Kegel exercises|Epley maneuver|Miami J collar|CAM boot|Ace wrap|St. Jude valve|Medtronic pacemaker|Mediterranean diet|Tommy John surgery|Lactated Ringer's|pouch of Douglas|circle of Willis>
  disease_namesake: Parkinson | Alzheimer | Crohn | Wilson | Addison | Cushing | Huntington | Paget | Turner | Down | Marfan | Gilbert | Kawasaki | Sjogren | Meniere | Guillain-Barre | Stevens-Johnson | Wolff-Parkinson-White | Ehlers-Danlos | Lou Gehrig | Lynch | Tourette | von Willebrand | Osgood-Schlatter | Behcet | Charcot-Marie-Tooth | Brugada | Wegener | Fabry | Gaucher | Conn | Horner | Reye | de Quervain | Chagas | Still
  sign_namesake: Murphy | Homan | Babinski | Allen | Thompson | Hawkins | Neer | Spurling | Finkelstein | Kernig | Brudzinski | McBurney | Rovsing | O'Brien | Weber | Rinne | Apley | Patrick | Hoffman | Valsalva | Dix-Hallpike | Coombs | Jobe | Speed | Watson | Lachman | McMurray
  score: |
    <Glasgow Coma Scale|Apgar|Gleason|Wells|Framingham risk|Child-Pugh|MELD|CHA2DS2-VASc|Braden|Morse|Bishop|Karnofsky|ECOG|NIHSS|PHQ-9|GAD-7|MoCA|Mallampati|Breslow|Clark|Duke|Ranson|Centor|Ottawa|Epworth|Beck|Hamilton|Tanner|Bristol|Nottingham|Ann Arbor|New York Heart Association|BI-RADS|Rome IV|Mayo|Boston bowel prep|Hunt and Hess|Killip|CURB-65> <score|class|grade|stage|criteria|scale|> <#|##|II|III|of #|>
  brand: Tylenol | Lasix | Coumadin | Eliquis | Xarelto | Lipitor | Norvasc | Synthroid | Zoloft | Lexapro | Allegra | Yasmin | Camila | Lyrica | Januvia | Jardiance | Ozempic | Humira | Keytruda | Lantus | Humalog | Flomax | Protonix | Zofran | Keppra | Plavix | Mobic | Ultram | Norco | Percocet | Motrin | Aleve | Advair | Spiriva | Ativan | Ambien | Bactrim | Augmentin | Keflex | Entresto | Bumex | Coreg | Senna | Colace | Flonase | Singulair | Mirena | Imitrex | Tamiflu | Paxlovid | St. John's wort | lisinopril | metformin | atorvastatin | meloxicam
  med: '<{brand}|{drug}> <#|##|###|#.#|#000|###0|50000> <mg|mg|mcg|units|mL> <PO|IV|SC|> <daily|BID|TID|q#h|PRN|qHS|weekly|x ## days> | {brand}'
  vital: 'BP 1##/## | HR ## | RR 1# | T 9#.# F | Temp 3#.# | SpO2 9#% <RA|on #L> | Wt ### lbs | BMI ##.# | pain #/10 | strength <4|5>/5 | <2|3>/6 systolic murmur | G#P# | EF ##-##% | vision 20/## | Blood Pressure: 1##/## mmHg | pulses 2+ | I/O ####/####'
  lab: |
    <Na|K|Cr|BUN|WBC|Hgb|Hct|Plt|INR|A1c|TSH|ALT|AST|LDL|PSA|CRP|BNP|CK|eGFR|Troponin|Glucose|Ferritin|CD4|CA-125|Ki-67> <#.#|##|###|##.#|####> <mg/dL|(H)|mmol/L|||> | <platelets|viral load|WBC|hCG|colony count> <######|#####|##,000|###,000> | <ICD-10 ^##.#|CPT 99###|pT#N#M0|L4-L5|C5-6|BRCA1|HER2 #+|COVID-19|V600E|Vicryl #-0|25-OH vitamin D|B12|H1N1>
  problem: '{condition} | {condition} | {condition} | {eponym}'
  therapy: '{drug} | {brand} | {procedure}'
  when: on {date} | on {date} | <in|since|from|until|by|as of|around|last> {date} | {date}
  vague: |
    <in|since> {year} | <last|next|this> <week|month|year|spring|winter> | <#|two|six> <days|weeks|months|years> ago | <on|since|last|this> <Monday|Tuesday|Wednesday|Thursday|Friday|Saturday|Sunday> | on <POD|day|hospital day> # | at <0#00|1#:30|# pm> | today
  where: at {facility} | at {facility} | <at the|at our|in|from|@> {facility} | at {facility} in {city} | <in|from|near> {city} | at <our|the> {city} <office|clinic|branch|campus|site>
  seen: seen | treated | admitted | evaluated | diagnosed | followed | operated on | discharged | last reviewed | imaged | hospitalized | assessed | managed
  tag: '<|> | <|> | ({id_key}<:|> {id}) | , {id_key}<:|| is> {id}, | (DOB {date}) | <,|> {where} | <,|> {seen} {where} {when} | , {seen} by {doctor} {where} <{when}|> | , who was {seen} {when} {where}'
  ask: <What is|What's|Which is> the <next step|safest option|usual dose|best test|prognosis|target|evidence> | <Should we|Can I|Is it safe to|When do we> <start|stop|hold|continue|add> {therapy} | <Any|Are there> <trials|alternatives|interactions|contraindications> | <Please advise on|Need guidance on|Summarize|Looking for> <options|dosing|screening|monitoring|follow-up> | How <do we manage|would you treat|to work up> {problem}
  body: <AHA|ACC|ADA|CDC|NICE|WHO|USPSTF|NCCN|FDA|IDSA|ACOG|GOLD|KDIGO|American Heart Association|American College of Cardiology|Cochrane>

  prose: |
    {patient} is a <pleasant |>{aged} <with|with a history of|who presents with|here for|referred for> {problem}<.| and {problem}.>
    {patient}<,|> {aged}<,|> {seen} {where} {when} for {problem}.
    {patient} <reports|denies|states that she has|says he had|complains of|returns with|was found to have|has|will need treatment for|called about|endorses> {problem}<.| {vague}.| {when}.>
    {patient} <was started on|takes|will continue|tolerated|declined|agrees to|stopped|may resume|is due for|underwent> {therapy} <{when}|{vague}|{where}|>.
    <I saw|I had the pleasure of seeing|Thank you for referring|We reviewed|I examined|This letter concerns|I am writing about|We admitted|Please excuse|I counseled> {patient} <today|{when}|{where}|in clinic|from work>.
    <Discussed with|D/w|Spoke to|Paged|Report given to|Signed out to|Reviewed with|Per|Seen with|Results called to|Staffed with|Notified|Handoff from|Referred by|Follow up with|f/u w/> <{doctor}|{doctor}|{somebody}> <{when}|{where}|at {phone}|in {service}|re {problem}|, who agrees|>.
    <His|Her|The patient's|Pt's|> {kin}<,|> {somebody}<,|> <is at the bedside|drove her in|helps with medications|called|will pick him up|died of {problem}|has {problem}|lives in {city}|can be reached at {phone}|is the proxy|gave the history|visited>.
    <Accompanied by|Lives with|Here with|Brought in by|Cared for by|Left message for|Updated|Consent from|Staying with> <his |her |>{kin} <{somebody}|({somebody})|{first} and {kin} {first}><.| in {city}.| at {street}.>
    <She|He|Patient|Pt> <lives|resides|grew up|was born|is homeless|was injured|vacationed|has a cabin|is staying> <in|in|near|outside> {city} <with {first}|with her {kin}|alone|{vague}|>.
    <She|He|They|Family> <moved|traveled|flew|relocated|drove|returned> <to|from> {city} <{when}|{vague}|to be near {first}|and then to {city}>.
    <Lives at|Found down at|Mail results to|Discharged home to|Home visit at|EMS was called to|New address is|Resident of> <{address}|{street}|{street} in {city}|zip code {zip}>.
    <Works|Worked|Employed|Retired|Volunteers|He works|She works> <as a {job} |><at|for|with> {employer}<.| in {city}.| {vague}.>
    <Attends|Drives for|Used to work for|Stays at|Cleans at|Got a job at|Is in #th grade at|Teaches at|Was laid off from|Injured on the job at|Studies at> {employer}.
    <Transferred|Discharged|Admitted|Referred|Sent|Airlifted|Records requested|Presented|Prescription sent> <to|from> {facility} <{when}|for {problem}|for {therapy}|by {doctor}|in {city}|>.
    {procedure} <at|from> {facility} <{when}|> <showed|ruled out|was notable for> {problem}.
    <s/p|Status post|Underwent|Scheduled for|Last|Repeat|Compared with> {procedure} {when} <with {doctor}|{where}|({doctor})|>.
    <Call|Contact|Page|Fax|Text|Reach> <{doctor}|{somebody}|the office|us|{facility}> <at|on> {phone} <with questions|if {problem} recurs|or {mail}|>.
    <Hi|Hello|Dear|Good morning|Thanks|Thank you|Okay><,|> {patient}, <your results are back|how is the {problem}?|I refilled {brand}|see you {when}|>
    <My name is|This is|I'm|It's|She goes by|He prefers to be called|Patient identifies herself as|A patient named|The baby is called> {somebody}<.| from {city}.| and I have {problem}.>
    {first}'s <mother|pain|{kin}|labs|mood|{problem}|teacher> <is better|was discussed|has worsened|called {when}|is unchanged>.
    <Children|Siblings|Her kids|Grandchildren|Present|Attendees><:| are> {first} <(#)|>, {first} <(1#)|> and {somebody}.
    <Told|Asked|Reminded|Encouraged|Advised|Met with|Argued with|Misses|Worries about> {first} <to take {brand}|about {problem}|to rest|this morning|and her {kin}>.
    {first} and {first} <were present|agree with the plan|are divorcing|will share care|visited {when}>.
    {doctor} <recommended|prescribed|performed|will arrange|advised against|ordered|aware, wants> {therapy} <{where}|{when}|for {patient}|>.
    <Her|His|The|Patient's> {id_key} <is|was|on file is|> {id}<.| and {id_key} {id}.>
    <Pacemaker|Pump|Implant|Vehicle|Specimen|Monitor> <serial|lot|plate|labeled|number|tag> {id} <placed {when}|"{person}"|>.
    Received <fresh|in formalin> labeled <"{person}"|{person}, {id}|with the patient's name, {last},> is a #.# x #.# cm fragment.
    {ask} <for|in> {patient}<,| -> <a|> {aged} with {problem} {tag}?
    {ask} <for|in> a {aged} <with|on|after> <{problem}|{therapy}><,|> <named|called|name|i.e.|patient|pt|such as|like|> {person} {tag}?
    {ask} <given|with|after> {problem} {tag}? <Patient is {patient}.|Asking for {doctor}.|>
    {aged}, {problem}, {seen} {where} {when}. {ask}?
    {date}<:| -|> <{problem}|{med}|{procedure}|{lab}> <({doctor})|{where}|{last}|>
  layout: |
    {field} | {field} | {field} | {field}{gap} {field} | {field}{gap} {field} | {field}{gap} {field}{gap} {field} | {field}{gap} {field}{gap} {field}{gap} {field}
    {person} | {doctor} | {patient} | ¦ {date} ¦ {lab} ¦ <{last}|{person}|final> ¦ | cc: {doctor}, {facility} | {facility} | {facility} | {address} | {street} | {town} | {facility}{gap} {address}{gap} <Tel|Ph|Fax> {phone} | {facility}{gap} <Department of {service}|{heading}>
    <Electronically signed by|Signed|/s/|Dictated by|Entered by|Sincerely,|Regards,|Best,|Thanks,|--|Reviewed and approved by|Transcribed by> <{doctor}|{person}|{first}> <{when}|{date} ##:##|{service}|pager {phone}|>
    Dear <{doctor}|{patient}>, | {person}{gap} {id}{gap} {date}{gap} <{problem}|M|F|{city}> | {date}{gap} {lab}{gap} {last} | {person} <({age}M)|{age} F|> {id} <Page # of #|{date}|> | {doctor}{gap} {service}{gap} {facility}
    <[|>{first}<]|:> <I have had {problem}|how are you feeling?|yes, since {date}> | "<name|patient|author>": "{person}", "<dob|date>": "{date}" | PID¦#¦¦{id}¦¦{last}ˆ{first}¦¦{id}¦<M|F> | {last}_{first}_{id}.pdf
  clinical: |
    {heading} | {heading}<:|> | {heading}: <{problem}|{med}|{vital}|normal|negative> | {plain_field} | {plain_field}{gap} {plain_field} | <#.|-|•|> {problem}<.|> | <#.|-|•|> {med} | {med}, {med}, {brand} | {vital}, {vital}, {vital} | {lab}{gap} {lab}{gap} {lab}
    <Positive|Negative|No|Equivocal|History of|Known|Rule out|Mother had|Consistent with> {eponym}<.|, {eponym}.| on the right.> | {eponym} <is negative|was placed|was diagnosed {vague}|is stable on {brand}|was performed>. | {score}<.|, {score}.| on admission.>
    {brand} <was started|was held|helps|caused a rash|was increased> {vague}. | <Continue|Start|Stop|Refill|She takes|Allergic to|Switch to> {brand} <and {brand}|for {problem}|{vague}>. | <Seen in|Referred to|Follow up with|Transferred to|Consulted|Admitted to> {service} {vague}.
    {ask} <for|in> a {aged} with <{problem}|{score}|{eponym}> <diagnosed {vague}|on {brand}|per the {year} {body} guidelines|and {score}|and {problem}|>? | {ask} <according to|under> {body} <guidance|criteria> <from {year}|> for {eponym}?
    <She|He|Patient> <may|will> <return to work|need {therapy}|march in place|see {service}> {vague}. | <We hope|There is hope> that the <rash|mark|pain> will <clear|settle>. | <Brown|Green|White|Black|Frank|Rose-colored> <sputum|stool|discharge|blood|plaques> <noted|seen> {vague}. | <Temperature|Creatinine|Pressure> rose {vague}.
    <His|Her> {kin} <is at the bedside|has {problem}|called {vague}|helps at home>. | <Works as a|Retired|She is a> {job}. | <Born in|Traveled to|Emigrated from> {country} {vague}. | <The patient|Pt|She|He> is a {aged} with {problem} <and {problem}|on {brand}|{vague}>.
