"""Stand-ins for the five licensed corpora, in their layouts: invented, model-written and model-labelled.

`python tests/corpora/synthetic.py DIR` writes them, and `FEWSHOT_DATA=DIR` then serves them. Their scores mean nothing.
"""

import csv
import gzip
import re
import sys
from pathlib import Path
from random import Random

VALUES = {
    "PERSON": "Ilsa Varnock|Tobin Quell|Marguerite Oyelle|Dashiell|Renko Abara|Philippa Stroud",
    "ORG": "Halvern Mills|Quorra Bank|Tessic|the Lantern Trust|Orrin Freight|Veldt Union",
    "LOC": "Lake Orrow|the Karsh Valley|Mount Ebbel|Selwick Bay|Dunmarsh|the Teal Coast",
    "GPE": "Velmora|Port Ansel|Drovia|Kestria|New Halden|Brackton",
    "NORP": "Velmoran|Drovian|Kestrian|Anselite|North Haldish",
    "FAC": "Gannet Bridge|Orrow Airport|Pell Tower|Canal Street Station|Weir Hall",
    "PRODUCT": "Skylark II|Ferrolite|Model Nine|Aquaglide|Tessic Roadster",
    "EVENT": "the Salt War|Harvest Games|Storm Ulla|the Lantern Festival|Expo North",
    "WORK_OF_ART": "The Glass Orchard|Night Ferry|Blue Almanac|Songs of Ebbel|Driftwood",
    "LAW": "the Harbour Act|Article Twelve|the Orrow Treaty|Rule 88|the Grain Charter",
    "LANGUAGE": "Velmish|Old Drovic|Kestri|Anselese|Karshan",
    "DATE": "03/14|11/02|07/29|01/08|09/21|12/17|05/30",
    "TIME": "noon|six o'clock|this morning|midnight|two hours",
    "PERCENT": "4 %|12 percent|61 %|nine percent|0.5 %",
    "MONEY": "$ 300|40 crowns|$ 2 million|ten shillings|$ 75",
    "QUANTITY": "six miles|30 tons|two acres|14 litres|900 feet",
    "ORDINAL": "first|second|third|ninth|12th",
    "CARDINAL": "three|41|dozens|seven|2,000",
    "PATIENT": "Varnock|Quell|Oyelle|Abara|Stroud|Pellam|Yarrowby",
    "DOCTOR": "Fenwright|Osgarth|Nakamori|Drelling|Ashgrove|Ibsworth",
    "HOSPITAL": "Larchmere|Greyfell|Northweir|Oakhollow|Saltmarsh",
    "LOCATION": "Brackton|Velmora|Dunmarsh|Selwick|Halden",
    "ID": "4471003|9902817|3310456|7785120|6024938",
    "PHONE": "5550142|5550177|5550109|5550163|5550128",
    "AGE": "91|93|96|102",
}
VALUES |= {"PER": VALUES["PERSON"], "MISC": VALUES["NORP"], "CITY": VALUES["LOCATION"], "MEDICALRECORD": VALUES["ID"]}

NEWS = ["{PER} of {ORG} met {MISC} farmers near {LOC} .", "Floods at {LOC} closed {ORG} , {PER} told {MISC} radio ."]
GENERAL = [
    "{PERSON} sold {PRODUCT} to {ORG} for {MONEY} on {DATE} , up {PERCENT} .",
    "Under {LAW} , {NORP} schools in {GPE} teach {LANGUAGE} to {CARDINAL} pupils until {TIME} .",
    "At {EVENT} , {WORK_OF_ART} had its {ORDINAL} showing at {FAC} , {QUANTITY} from {LOC} .",
]
NOTE_2006 = [
    "Record {ID} : {PATIENT} came to {HOSPITAL} on {DATE} with a cough .",
    "Discharged home to {LOCATION} ; call Dr. {DOCTOR} at {PHONE} if the fever returns .",
]
NOTE_2014 = [
    "MRN {MEDICALRECORD}: {PATIENT}, aged {AGE}, was seen at {HOSPITAL} on {DATE} for dizziness.",
    "Lives in {CITY} and will ring Dr. {DOCTOR} on {PHONE} about the results.",
]
FINDINGS = {
    "ADVANCED.CANCER": "Metastases have spread to the liver despite chemotherapy",
    "ADVANCED.HEART.DISEASE": "Ejection fraction is 15% with worsening oedema",
    "ADVANCED.LUNG.DISEASE": "Severe emphysema needs oxygen at home",
    "CHRONIC.PAIN.FIBROMYALGIA": "Years of widespread aching persist on opioids",
}


def write(folder):
    for make in (conll2003, ontonotes, i2b2_2006, i2b2_2014, mimic_phenotypes):
        make(Path(folder, make.__name__), Random(0))
    return Path(folder)


def save(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="")


def filled(pattern, random):
    """Pairs of a piece of text and its type, which is None between entities."""
    parts = enumerate(re.split(r"[{}]", pattern))
    return [(random.choice(VALUES[part].split("|")), part) if n % 2 else (part, None) for n, part in parts if part]


def sentences(patterns, repeats, random):
    """For each word: itself, its type, and whether it is the first and the last of its piece."""
    for pattern in patterns * repeats:
        pieces = [(text.split(), kind) for text, kind in filled(pattern, random)]
        yield [(word, kind, n == 0, n == len(words) - 1) for words, kind in pieces for n, word in enumerate(words)]


def conll2003(folder, random):
    for name in ("eng.train", "eng.testa", "eng.testb"):
        blocks = [
            "".join(f"{word} NN I-NP {f'I-{kind}' if kind else 'O'}\n" for word, kind, *_ in sentence)
            for sentence in sentences(NEWS, 10, random)
        ]
        save(folder / name, "\n".join(["-DOCSTART- -X- O O\n", *blocks]))


def ontonotes(folder, random):
    def bracket(kind, first, last):
        if kind is None:
            return "*"
        return f"({kind}{')' if last else '*'}" if first else "*)" if last else "*"

    for split in ("train", "development", "test"):
        for name, repeats in (("nw/syn/00/syn_0001", 16), ("pt/nt/40/nt_4001", 1)):
            lines = [f"#begin document ({name}); part 000"]
            for sentence in sentences(GENERAL, repeats, random):
                for n, (word, *entity) in enumerate(sentence):
                    mark = "*" if name.startswith("pt") else bracket(*entity)
                    lines.append(f"{name}  0  {n:2}  {word:>12}  NN  *  -  -  -  -  {mark:>14}  (ARG0*)  -")
                lines.append("")
            path = folder / f"v4/data/{split}/data/english/annotations/{name}.v4_gold_conll"
            save(path, "\n".join([*lines, "#end document\n"]))


def i2b2_2006(folder, random):
    for name, first, count in (("train_all", 1, 24), ("test_all_groundtruth", 101, 8)):
        records = []
        for number in range(first, first + count):
            pieces = filled("\n".join(NOTE_2006 + ["Age {AGE} ."] * (number % 8 == 0)), random)
            text = "".join(f'<PHI TYPE="{kind}">{piece}</PHI>' if kind else piece for piece, kind in pieces)
            if number == 3:  # as in the official file, one date is closed by an opening tag
                text += '\nSeen again <PHI TYPE="DATE">25th of July<PHI TYPE="DOCTOR"> in the clinic .'
            records.append(f'<RECORD ID="{number}">\n<TEXT>\n{text}\n</TEXT>\n</RECORD>\n')
        save(folder / f"deid_surrogate_{name}_version2.xml", f"<ROOT>\n{''.join(records)}</ROOT>\n")


def i2b2_2014(folder, random):
    categories = {"PATIENT": "NAME", "DOCTOR": "NAME", "HOSPITAL": "LOCATION", "CITY": "LOCATION"}
    categories |= {"MEDICALRECORD": "ID", "PHONE": "CONTACT"}
    for split, name in enumerate(("training-PHI-Gold-Set1", "training-PHI-Gold-Set2", "testing-PHI-Gold-fixed"), 1):
        for number in range(14):
            text, tags = "\n\n", []
            for piece, kind in filled("\n".join(NOTE_2014), random):
                if kind:
                    place = f'id="P{len(tags)}" start="{len(text)}" end="{len(text) + len(piece)}"'
                    tags.append(f'<{categories.get(kind, kind)} {place} text="{piece}" TYPE="{kind}" comment="" />\n')
                text += piece
            xml = f"<deIdi2b2>\n<TEXT><![CDATA[{text}\n]]></TEXT>\n<TAGS>\n{''.join(tags)}</TAGS>\n</deIdi2b2>\n"
            save(folder / name / f"{split}0{number // 2}-0{number % 2 + 1}.xml", xml)


def mimic_phenotypes(folder, random):
    """36 notes a phenotype, two to a patient; then 3 with none, 2 with several, 1 disputed and 1 not annotated."""
    cancer, heart, *_ = FINDINGS
    opinions = [[{name}] * (1 + n % 2) for name in FINDINGS for n in range(36)]
    opinions += [[set()]] * 3 + [[{cancer, heart}]] * 2 + [[{cancer}, {heart}], []]
    folder.mkdir(parents=True, exist_ok=True)
    with (
        (folder / "ACTdb102003.csv").open("w", newline="") as first,
        gzip.open(folder / "NOTEEVENTS.csv.gz", "wt", newline="") as second,
    ):
        annotations, notes = csv.writer(first), csv.writer(second)
        annotations.writerow(["SUBJECT_ID", "HADM_ID", "ROW_ID", "BATCH.ID", "OPERATOR", *FINDINGS, "NONE", "UNSURE"])
        notes.writerow(["ROW_ID", "SUBJECT_ID", "HADM_ID", "CATEGORY", "TEXT"])
        for number, marks in enumerate(opinions):
            note, patient, stay = 1000 + number, 10 + number // 2, 5000 + number
            finding = ". ".join(FINDINGS[name] for name in sorted(set().union(*marks))) or "Recovering well"
            # A sentence that a whole class shared would make its notes near-copies.
            text = f'Pulse {random.randint(55, 110)}.\n\n{finding}, in bed {number}. Says "about the same".'
            notes.writerow([note, patient, stay, "Discharge summary", text])
            for operator, marked in enumerate(marks):
                flags = [int(name in marked) for name in FINDINGS]
                annotations.writerow([patient, stay, note, "B1", f"OP{operator}", *flags, int(not marked), 0])


if __name__ == "__main__":
    write(sys.argv[1])
