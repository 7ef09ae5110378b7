# Open clinical text with invented identifiers put in; see docs/deidentification.md.
name: invented_phi
shots: all  # examples a class, or all; the default for shots=
unlabelled: 0  # unlabelled notes to learn from: a file, or a number of unused training rows
_target_: fewshot.data.corpora.invented_phi.load
corpora: [mts_dialog, maccrobat, chia]  # the presets that give the sentences, drugs, conditions and procedures
# Faker's locales, for names and places
locales: [en_GB, en_IE, en_IN, en_NG, en_PK, en_KE, en_NZ, es_MX, es_ES, pt_BR, fr_FR, it_IT, de_DE, nl_NL, sv_SE, fi_FI, pl_PL, cs_CZ, hu_HU, ro_RO, tr_TR, vi_VN, id_ID, zh_CN, ja_JP, sw, yo_NG, ig_NG, zu_ZA, uz_UZ]
size: 120000  # lines that are drawn; repeats are dropped
seed: 0  # of the draw
test_size: 500  # lines held out as the test set
