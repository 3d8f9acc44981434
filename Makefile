# The entry points. Each installs the part of the toolchain that it needs into .toolchain/.
TOOLCHAIN := $(CURDIR)/.toolchain
JOBS := $(shell getconf _NPROCESSORS_ONLN)
SOTTO := node dist/node/cli.js
PYTHON := $(TOOLCHAIN)/reference/bin/python
# The toolchain's programs go on PATH for C++ only: it brings a Node that is not the user's.
CXX_ENV := env PATH="$(TOOLCHAIN)/env/bin:$(CURDIR)/node_modules/.bin:$(PATH)" \
	$(if $(shell command -v emcc),,EM_BINARYEN_ROOT="$(TOOLCHAIN)/binaryen")
CLANG_TOOLS := $(TOOLCHAIN)/clang-tools/bin
CXX_FILES = $(shell find core wasm tests tools -name node_modules -prune -o \( -name '*.cc' -o -name '*.h' \) -print)
PUBLISHED := build/published
PORT ?= 8080

.PHONY: build wasm native demo published-models test test-core test-web test-tuning starter lint format verify bench dist chromium prosody clean

build: wasm
	npm run --silent bundle

wasm: build/wasm/build.ninja
	$(CXX_ENV) cmake --build build/wasm -j $(JOBS)

native: build/native/build.ninja
	$(CXX_ENV) cmake --build build/native -j $(JOBS)

demo: build
	$(SOTTO) add starter
	$(SOTTO) init build/demo --demo
	$(SOTTO) serve build/demo --port $(PORT)

published-models: build
	$(SOTTO) add google-t5/t5-small --models $(PUBLISHED)
	$(SOTTO) add google/flan-t5-small --models $(PUBLISHED)

test: native published-models chromium prosody $(TOOLCHAIN)/reference.done
	$(MAKE) --no-print-directory --jobs 2 --output-sync test-web test-tuning test-core

# These three run what is built already.
test-core:
	build/native/core-tests

test-web:
	npm exec --no -- vitest run

test-tuning:
	OMP_NUM_THREADS=1 $(PYTHON) -m pytest --quiet tests/tuning

# See models/starter/README.md.
starter: published-models $(TOOLCHAIN)/reference.done
	$(if $(and $(DATA),$(WORDNET)),,$(error Set DATA and WORDNET to the folders that models/starter/README.md describes))
	PYTHONPATH=tools/tuning:models $(PYTHON) -m recipe --data "$(DATA)" --wordnet "$(WORDNET)" --teacher $(PUBLISHED) --work build/starter

lint: wasm build/native/build.ninja $(TOOLCHAIN)/linters.done
	$(CLANG_TOOLS)/clang-format --dry-run --Werror $(CXX_FILES)
	printf '%s\n' $(filter-out wasm/%,$(filter %.cc,$(CXX_FILES))) | \
		xargs -P $(JOBS) -n 4 $(CLANG_TOOLS)/clang-tidy --quiet -p build/native
	$(CXX_ENV) sh -c '$(CLANG_TOOLS)/clang-tidy --quiet wasm/*.cc -- -std=c++20 -I. -isystem build/wasm/include \
		--target=wasm32-unknown-emscripten --sysroot="$$(em-config CACHE)/sysroot" -Xclang -iwithsysroot/include/compat'
	npm exec --no -- prettier --check --log-level warn .
	npm exec --no -- eslint .
	npm exec --no -- tsc --build
	$(TOOLCHAIN)/linters/bin/ruff format --check --quiet .
	$(TOOLCHAIN)/linters/bin/ruff check --quiet .
	$(TOOLCHAIN)/linters/bin/mypy

format: $(TOOLCHAIN)/linters.done node_modules/.done
	$(CLANG_TOOLS)/clang-format -i $(CXX_FILES)
	npm exec --no -- prettier --write --log-level warn .
	$(TOOLCHAIN)/linters/bin/ruff format --quiet .

dist: build
	npm pack

clean:
	rm -rf build dist

include tools/verify/verify.mk tools/bench/bench.mk

build/wasm/build.ninja: $(TOOLCHAIN)/compilers.done node_modules/.done
	$(CXX_ENV) emcmake cmake -S . -B build/wasm -G Ninja

build/native/build.ninja: $(TOOLCHAIN)/compilers.done
	$(CXX_ENV) cmake -S . -B build/native -G Ninja -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_C_COMPILER=clang

node_modules/.done: package-lock.json
	npm ci --ignore-scripts
	touch $@

chromium prosody:
	tools/toolchain/install.sh $@

$(TOOLCHAIN)/compilers.done: tools/toolchain/sources.txt tools/toolchain/install.sh
$(TOOLCHAIN)/linters.done: tools/toolchain/linters.txt $(TOOLCHAIN)/compilers.done
$(TOOLCHAIN)/reference.done: tools/toolchain/reference.txt
$(TOOLCHAIN)/%.done:
	tools/toolchain/install.sh $*
	touch $@
