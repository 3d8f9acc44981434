# make verify DATA=DIR [ROWS=n] [CHECKS="marian ssru generated t5"]: see docs/quality.md.
GENERATED := build/generated

.PHONY: generated-models

verify: demo-models bench-tools generated-models $(TOOLCHAIN)/reference.done
	$(if $(DATA),,$(error Set DATA to the folder of data sets that docs/quality.md describes))
	$(PYTHON) -m tools.verify --data "$(DATA)" --models $(DEMO_MODELS) --generated $(GENERATED) \
		$(if $(ROWS),--rows $(ROWS)) $(CHECKS)

generated-models: $(GENERATED)/.done

$(GENERATED)/.done: tools/fixtures/generated.py tools/fixtures/stopping.py | $(TOOLCHAIN)/reference.done
	$(PYTHON) -m tools.fixtures.generated $(GENERATED)
	touch $@
