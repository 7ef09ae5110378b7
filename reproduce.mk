# The papers' tables and ours. Each recipe runs files of conf/experiment/; finished jobs are never run twice.
# Results land in $(OUT)/NAME/report/report.html. EXTRA is added to every job, such as EXTRA=trainer=ddp.
# FEW_SHOT is added to the StructShot paper's jobs other than the source stages, such as FEW_SHOT=shots=1.

OUT ?= outputs
TRAIN ?= $(PYTHON) train.py
BERT ?= bert
RUN = $(TRAIN) $(EXTRA)
REQUIRE = $(PYTHON) -m fewshot.data.corpora
GROUPS ?= A B C
PAPER = $(OUT)/structshot
OPEN = $(OUT)/open
SMALLEST = google/bert_uncased_L-2_H-128_A-2
OPEN_TYPES = 'protocol.new_types=[person,location,organisation,award,event,country]'

# $(call sources,FOLDER,KEYS,TRANSFORMER KEYS,EPISODIC KEYS,P&D KEYS): the five source stages.
define sources
$(RUN) $2 $(BILSTM) model=source_bilstm hydra.run.dir=$1/bilstm
$(RUN) $2 $(BILSTM) $(EPISODES) model=source_protonet plm.name=bilstm hydra.run.dir=$1/protonet_bilstm
$(RUN) $2 $3 model=source_bert hydra.run.dir=$1/bert
$(RUN) $2 $3 $4 $(EPISODES) model=source_protonet hydra.run.dir=$1/protonet
$(RUN) $2 $5 $(EPISODES) model=source_protonet_pd hydra.run.dir=$1/protonet_pd

endef

# $(call systems,SOURCES,SWEEP,KEYS,UNTRAINED ENCODER): the paper's eight systems.
define systems
$(RUN) $3 hydra.sweep.dir=$2 model=simbert plm.name=$4
$(RUN) $3 hydra.sweep.dir=$2 model=nnshot,structshot plm.name=$1/bert/model,$1/bilstm/model
$(RUN) $3 hydra.sweep.dir=$2 model=protonet plm.name=$1/protonet/model,$1/protonet_bilstm/model
$(RUN) $3 hydra.sweep.dir=$2 model=protonet_pd plm.name=$1/protonet_pd/model

endef

# $(call on_paper_data,SWEEP,MACRO,KEYS): a macro like `systems`, on domain transfer and on each tag-set group.
define on_paper_data
$(call $2,$(PAPER)/sources/all,$(PAPER)/$1,experiment=structshot_transfer $(TARGETS) $3 $(FEW_SHOT),$(BERT))
$(foreach g,$(GROUPS),$(call $2,$(PAPER)/sources/$g,$(PAPER)/$1,experiment=structshot_extension protocol.new_types=$g $3 $(FEW_SHOT),$(BERT)))
endef

both_schemes = $(call systems,$1,$2,$3 model.scheme=io$(COMMA)bio,$4)
define both_objectives
$(RUN) $3 hydra.sweep.dir=$2 model=structshot plm.name=$1/bert/model,$1/protonet/model

endef
COMMA = ,
BILSTM = $(if $(GLOVE),model.glove=$(GLOVE))
NER_CORPORA ?= ontonotes conll2003 i2b2_2014 wnut17

.PHONY: siamese-table structshot-sources structshot-tables structshot-episodes structshot-schemes \
	structshot-objectives structshot-figure results open-siamese open-structshot open-probe open-setfit

siamese-table: $(ENV)  ## Siamese paper, Table 1 with t-tests. Needs mimic_phenotypes, i2b2_2006. Guess: 2 GPU hours
	$(REQUIRE) mimic_phenotypes i2b2_2006
	$(RUN) experiment=siamese_sentences hydra.sweep.dir=$(OUT)/siamese
	$(RUN) experiment=siamese_words hydra.sweep.dir=$(OUT)/siamese

structshot-sources: $(ENV)  ## Its 20 source stages. Needs ontonotes, conll2003, i2b2_2014, wnut17. Guess: 12 GPU hours
	$(REQUIRE) $(NER_CORPORA)
	$(call sources,$(PAPER)/sources/all,experiment=structshot_source,plm.name=$(BERT),,plm.name=$(BERT))
	$(foreach g,$(GROUPS),$(call sources,$(PAPER)/sources/$g,experiment=structshot_source protocol.new_types=$g,plm.name=$(BERT),,plm.name=$(BERT)))

structshot-tables: structshot-sources  ## StructShot, Tables 2 to 4. The same corpora. Guess: a GPU day, mostly P&D
	$(call on_paper_data,tables,systems,)

structshot-episodes: structshot-sources  ## StructShot, Tables 5 and 6. The same corpora. Guess: a GPU day
	$(call on_paper_data,episodes,systems,protocol.episodes=$(or $(EVALUATION_EPISODES),100))

structshot-schemes: structshot-sources  ## StructShot, IO against BIO. The same corpora. Guess: a GPU day
	$(call on_paper_data,schemes,both_schemes,shots=5)

structshot-objectives: structshot-sources  ## StructShot, NER against prototypical loss. The same corpora. Guess: 1 GPU hour
	$(call on_paper_data,objectives,both_objectives,shots=5)

structshot-figure: structshot-sources  ## StructShot, Figure 3. The same corpora. Guess: 5 minutes
	$(RUN) experiment=structshot_figure $(TARGETS) $(FEW_SHOT) plm.name=$(BERT),$(PAPER)/sources/all/bert/model hydra.sweep.dir=$(PAPER)/figure

results: open-siamese open-structshot open-probe open-setfit  ## Regenerate the tables of the docs. Open data only. Guess: 2 hours on 2 cores
	$(PYTHON) benchmarks/results_page.py $(OPEN) docs/results.md docs/method.md docs/performance.md README.md

open-siamese: $(ENV)
	$(REQUIRE) mts_dialog meddocan
	$(RUN) experiment=open_soe hydra.sweep.dir=$(OPEN)/soe
	$(RUN) experiment=open_sections hydra.sweep.dir=$(OPEN)/sections
	$(RUN) experiment=open_words hydra.sweep.dir=$(OPEN)/words

open-structshot: $(ENV)
	$(REQUIRE) crossner wnut17 ncbi_disease
	$(call sources,$(OPEN)/sources/all,experiment=open_source,plm=bert,model.episodes=40,plm.name=$(SMALLEST) model.lr=3e-4 model.episodes=100)
	$(call systems,$(OPEN)/sources/all,$(OPEN)/transfer,experiment=open_transfer,bert)
	$(call sources,$(OPEN)/sources/new,experiment=open_source $(OPEN_TYPES),plm=minilm model.lr=2e-4,model.episodes=60,plm.name=$(SMALLEST) model.lr=3e-4 model.episodes=100)
	$(call systems,$(OPEN)/sources/new,$(OPEN)/extension,experiment=open_extension $(OPEN_TYPES),minilm)

CLASS_ABLATIONS = model.inner_weight=0 model.ngram_share=0 model.name_weight=0 model.reweight=false
SPAN_ABLATIONS = model.inner_layers=false model.shape_weight=0 model.name_weight=0 model.link_weight=0 model.rounds=0 \
	model.source_weight=0 model.source_link_weight=0

define ablate
$(RUN) experiment=open_$1 hydra.sweep.dir=$(OPEN)/$1 $2

endef

open-probe: $(ENV)
	$(REQUIRE) hallmarks_sentences medical_abstracts mts_dialog hallmarks_of_cancer asq_phi ncbi_disease wnut17
	$(RUN) experiment=open_classes hydra.sweep.dir=$(OPEN)/classes data.unlabelled=500,0
	$(RUN) experiment=open_multilabel hydra.sweep.dir=$(OPEN)/multilabel
	$(RUN) experiment=open_spans hydra.sweep.dir=$(OPEN)/spans data.unlabelled=500,0
	$(RUN) experiment=open_spans hydra.sweep.dir=$(OPEN)/spans plm=clinical_minilm
	$(RUN) experiment=open_spans hydra.sweep.dir=$(OPEN)/spans model=structshot plm=clinical_mpnet
	$(RUN) experiment=open_spans hydra.sweep.dir=$(OPEN)/spans model=structshot
	$(RUN) experiment=open_classes hydra.sweep.dir=$(OPEN)/classes model=logreg,pt_snn plm=granite
	$(RUN) experiment=open_classes hydra.sweep.dir=$(OPEN)/classes model=probe,logreg plm=minilm data.unlabelled=0
	$(RUN) experiment=open_precision hydra.sweep.dir=$(OPEN)/precision
	$(RUN) experiment=open_precision hydra.sweep.dir=$(OPEN)/precision plm=minilm data=hallmarks_sentences$(COMMA)mts_dialog
	$(foreach a,$(CLASS_ABLATIONS),$(call ablate,classes,shots=4 $a))
	$(foreach a,$(SPAN_ABLATIONS),$(call ablate,spans,$a))

open-setfit: peers
	$(PYTHON) benchmarks/contenders.py setfit_scores $(OPEN)/setfit.json hallmarks_sentences medical_abstracts mts_dialog
