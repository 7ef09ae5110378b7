# CrossNER: Liu et al., AAAI 2021. The repository is MIT; treat the text, from Wikipedia, as CC BY-SA.
name: crossner
shots: 5  # examples a class, or all; the default for shots=
unlabelled: 500  # unlabelled notes to learn from: a file, or a number of unused training rows
_target_: fewshot.data.corpora.public.load
corpus: crossner
url: https://raw.githubusercontent.com/zliucr/CrossNER/2e7ba2a7798c961e3f29fbc51252c5a8d40224bf
sha256:
  ner_data/ai/train.txt: 484217a660f52927bd5157507c22fc103b36306364329f62f80fc8acb897b187
  ner_data/literature/train.txt: 0647e403a85040742c2f4041cf002146a81aa2e13adda19d0e82a8bcd493c18b
  ner_data/music/train.txt: 3774c38e0ebbeb4b98dbfae137071e4911e8764cdb7f247599009841f68d9fb5
  ner_data/politics/train.txt: 1d8be31abb58463349496fe21b13d70114cf015294a9ff9cce77af9b83e8aa84
  ner_data/science/train.txt: 8f6a26096cc7be6790b5790bf5f5b5c8928d8b73d4632e7d45dc8bffad0504ac
  ner_data/ai/dev.txt: b47ffda6de5901a454a873feac1bebe782e54ce7edf9deb729cab3d769212eee
  ner_data/literature/dev.txt: 99281a51943cf7e3c2a58b3dc45c0e5ab6d329624ebf2ba6b4801c428396162f
  ner_data/music/dev.txt: e256f1949df52a61a3bb60095a0f41c1060843f1014b0f3d22d8371611b72e78
  ner_data/politics/dev.txt: 4f1f30eb832f4c5fe474f67ca45e875d863bddf0bbe432262d272ef13639fa8f
  ner_data/science/dev.txt: 87ec141c7b41b3b52ec861737c4030d65c6e53954ed3d8106baca8603bbf8f24
  ner_data/ai/test.txt: 7595ad386e0a98067100fe47f86811b38867a236011fee97cfaa90f778c37bcf
  ner_data/literature/test.txt: 77267f8b3e8afe993865c64cfc605f65671f6a0ac9cba65de970f12180fed20e
  ner_data/music/test.txt: c66e345f959ac65593f76c6b1bd8c6d75f2a6f0bc197389b2e6700d101fd094c
  ner_data/politics/test.txt: 05cadc5e129d394f7f92b4a052cf4b6ea4c60878d32a833e500cf046c297455f
  ner_data/science/test.txt: 3616d59d4d2b9dbf4c1126f8d8ba47ff97886223c95f93649bfd527343e64ced
train:
  - ner_data/ai/train.txt
  - ner_data/literature/train.txt
  - ner_data/music/train.txt
  - ner_data/politics/train.txt
  - ner_data/science/train.txt
dev:
  - ner_data/ai/dev.txt
  - ner_data/literature/dev.txt
  - ner_data/music/dev.txt
  - ner_data/politics/dev.txt
  - ner_data/science/dev.txt
test:
  - ner_data/ai/test.txt
  - ner_data/literature/test.txt
  - ner_data/music/test.txt
  - ner_data/politics/test.txt
  - ner_data/science/test.txt
