# make verify DATA=DIR [ROWS=n] [CHECKS="GROUP ..."] [STARTER=DIR]: see docs/quality.md.
GENERATED := build/generated
STARTER ?= models

.PHONY: generated-models verify-chat verify-faults verify-gpu verify-install

verify: published-models bench-tools generated-models $(TOOLCHAIN)/reference.done $(if $(CHECKS),,fuzz verify-chat verify-faults verify-gpu verify-install)
	$(if $(DATA),,$(error Set DATA to the folder of data sets that docs/quality.md describes))
	PYTHONPATH=tools/tuning $(PYTHON) -m tools.verify --data "$(DATA)" --models $(PUBLISHED) --generated $(GENERATED) \
		--starter "$(STARTER)" $(if $(ROWS),--rows $(ROWS)) $(CHECKS)

generated-models: $(GENERATED)/.done

$(GENERATED)/.done: tools/fixtures/generated.py tools/fixtures/stopping.py | $(TOOLCHAIN)/reference.done
	$(PYTHON) -m tools.fixtures.generated $(GENERATED)
	touch $@

# See docs/widget.md. It needs no data.
verify-chat: build chromium build/smollm.gguf $(TOOLCHAIN)/llama.done
	LLAMA_SERVER="$(TOOLCHAIN)/llama/bin/llama-server" LLAMA_MODEL=build/smollm.gguf \
		npm exec --no -- vitest run --config tools/verify/vitest.config.js tests/browser/widget

# See docs/widget.md. It needs no data.
verify-faults: build chromium prosody
	npm exec --no -- vitest run --config tools/verify/vitest.config.js tests/browser/faults

# See docs/webgpu.md. It needs no data and no GPU.
verify-gpu: build chromium
	npm exec --no -- vitest run --config tools/verify/vitest.config.js tests/browser/gpu

# See docs/install.md. It needs Firefox and the package registries, and no data.
verify-install: build
	npm exec --no -- vitest run --config tools/verify/install.config.js

build/smollm.gguf: tools/verify/smollm_gguf.py | $(TOOLCHAIN)/reference.done
	mkdir -p $(@D)
	$(PYTHON) -m tools.verify.smollm_gguf $@.part
	mv $@.part $@
