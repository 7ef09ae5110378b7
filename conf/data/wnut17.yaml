# WNUT-17: Derczynski, Nichols, van Erp and Limsopatham, W-NUT 2017. CC BY 4.0.
name: wnut17
shots: 5  # examples a class, or all; the default for shots=
unlabelled: 500  # unlabelled notes to learn from: a file, or a number of unused training rows
_target_: fewshot.data.corpora.public.load
corpus: wnut17
url: https://raw.githubusercontent.com/leondz/emerging_entities_17/e52a2d2a71ac1a051ca2d532eef28653c5c02603
sha256:
  wnut17train.conll: 731820e13f71af324c6b55a1575ec2ce59fbaa2a0806f8f0400b98d56cd6a7a5
  emerging.dev.conll: e053b752b8155113ca66e7db08af5f2f5f43ab993694e4774f1ec5bad42312d8
  emerging.test.annotated: 2aa79b764e56ec9264a1b30fdd9b70195bd00ff400b62edd8f399d5f13c178f0
train: [wnut17train.conll]
dev: [emerging.dev.conll]
test: [emerging.test.annotated]
supports:  # released by Yang and Katiyar, EMNLP 2020. MIT.
  corpus: structshot
  url: https://raw.githubusercontent.com/asappresearch/structshot/2bf53794b3ffd55b9970eb7e3c4b68847b1bd4eb
  sha256:
    data/support-wnut-1shot/0.txt: fb7291ff2695cfdd6f2231f5cad7e085f5c7b8d04eab252aa1dacc7fe82ada9e
    data/support-wnut-1shot/1.txt: 2812bacb1363be7d33416bc4a53ac56c01c17d1a831030dbff4c3b65d1befa5e
    data/support-wnut-1shot/2.txt: a894b66dde98c069753faf82a335e8f32232aecf4e2dc54f4ab3e9ac78c35181
    data/support-wnut-1shot/3.txt: 135774138962d3623293d38ac30c3aea2995c1bea2f1a80373a50ed8c357ac7c
    data/support-wnut-1shot/4.txt: 156300f4f6a4e9d78fdee5073d0d8a3e5e5f319a70c77d6fc8a8ca6890bbf4b5
    data/support-wnut-5shot/0.txt: 55bea42caf79cd5196e35a0e51c5028789db7fe9db420218b2d48e4009f19a5a
    data/support-wnut-5shot/1.txt: 9c3f1d295f68d831bfb0f292fe392597c225172b47957117f7eeddf5d9e2e836
    data/support-wnut-5shot/2.txt: 2789ccce6da670ae7a27f7af7fa945cd83981aa07a09ff90797e1e96cc6ebe58
    data/support-wnut-5shot/3.txt: 940b873408be7dae25f48554511955097973af831b58fadc99275acc849468f6
    data/support-wnut-5shot/4.txt: 0d4b53869442a5b656a16307b9b4106cb8511f71b54268a0c2bcb17eb881dace
  shots:
    "1": data/support-wnut-1shot
    "5": data/support-wnut-5shot
