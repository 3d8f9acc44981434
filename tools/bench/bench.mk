# make bench [PEER=name] [DATA=file.jsonl] [MESSAGES=n]: see docs/speed.md.
BENCH := build/bench
BENCH_MODEL := google-t5/t5-small
# The peers' wheels would load the system's C++ runtime, which can be too old for the PyTorch that they import next.
PEER_ENV := env LD_LIBRARY_PATH="$(TOOLCHAIN)/reference/lib"

BENCH_NEEDS_transformers-js := chromium tools/bench/node_modules/.done $(BENCH)/onnx/t5-small.done
BENCH_NEEDS_webgpu := $(BENCH_NEEDS_transformers-js)
BENCH_NEEDS_bergamot := chromium tools/bench/node_modules/.done generated-models
BENCH_NEEDS_ctranslate2 := native $(BENCH)/ctranslate2/t5-small.done
BENCH_NEEDS_fxtranslate := native $(TOOLCHAIN)/peers.done generated-models
BENCH_NEEDS_kernels := chromium kernel-bench
BENCH_NEEDS_widget := chromium
BENCH_NEEDS_library := chromium
BENCH_NEEDS_commands := generated-models
BENCH_NEEDS_tools := $(TOOLCHAIN)/reference.done
BENCH_NEEDS_ := $(foreach needs,$(filter BENCH_NEEDS_%,$(.VARIABLES)),$($(needs)))

.PHONY: bench-scripts bench-tools kernel-bench

bench: build bench-scripts $(BENCH_NEEDS_$(PEER))
	@node $(BENCH)/bench.js $(if $(PEER),--peer "$(PEER)") $(if $(DATA),--data "$(DATA)") \
		$(if $(MESSAGES),--messages "$(MESSAGES)")

# All that build/bench/bergamot-translate.js needs.
bench-tools: bench-scripts chromium tools/bench/node_modules/.done

bench-scripts: node_modules/.done
	npm exec --no -- esbuild tools/bench/bench.ts tools/bench/bergamot-translate.ts --outdir=$(BENCH) \
		--bundle --format=esm --log-level=warning --platform=node --packages=external
	npm exec --no -- esbuild $(addprefix tools/bench/pages/,index.html sotto.ts transformers-js.ts bergamot.ts widget.ts) \
		--outdir=$(BENCH)/pages --bundle --format=esm --log-level=warning --loader:.html=copy

kernel-bench: wasm
	$(CXX_ENV) cmake --build build/wasm --target $@

tools/bench/node_modules/.done: tools/bench/package-lock.json
	cd tools/bench && npm ci --ignore-scripts
	touch $@

# Optimum needs an older `transformers` than the reference has, so the peers get a layer of their own over it.
$(TOOLCHAIN)/peers.done: tools/bench/requirements.txt $(TOOLCHAIN)/reference.done
	$(PYTHON) -m venv --clear --system-site-packages $(TOOLCHAIN)/peers
	$(TOOLCHAIN)/peers/bin/pip install --quiet --no-warn-conflicts -r $<
	touch $@

$(BENCH)/onnx/t5-small.done: tools/bench/export_onnx.py $(TOOLCHAIN)/peers.done
	$(PEER_ENV) $(TOOLCHAIN)/peers/bin/python $< $(BENCH_MODEL) $(basename $@)
	touch $@

$(BENCH)/ctranslate2/t5-small.done: $(TOOLCHAIN)/peers.done
	$(PEER_ENV) $(TOOLCHAIN)/peers/bin/ct2-transformers-converter --model $(BENCH_MODEL) --quantization int8 \
		--copy_files spiece.model --force --output_dir $(basename $@)
	touch $@
