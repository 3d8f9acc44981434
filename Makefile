# The entry points. Each installs the part of the toolchain that it needs into .toolchain/.
$(if $(word 2,$(CURDIR)),$(error make cannot build in "$(CURDIR)". Move the checkout to a path without spaces))
TOOLCHAIN := $(CURDIR)/.toolchain
JOBS := $(shell getconf _NPROCESSORS_ONLN)
SOTTO := node dist/node/cli.js
PYTHON := $(TOOLCHAIN)/reference/bin/python
# The toolchain's programs go on PATH for C++ only: it brings a Node that is not the user's.
# It has a Binaryen only if it has had to install Emscripten.
CXX_ENV = env PATH="$(TOOLCHAIN)/env/bin:$(CURDIR)/node_modules/.bin:$(PATH)" \
	$(shell test -d $(TOOLCHAIN)/binaryen && echo EM_BINARYEN_ROOT=$(TOOLCHAIN)/binaryen)
CLANG_TOOLS := $(TOOLCHAIN)/clang-tools/bin
CXX_FILES = $(shell find core wasm tests tools -name node_modules -prune -o \( -name '*.cc' -o -name '*.h' \) -print)
# Beside the build and the tests, the linters take only the time that those leave.
NICE := nice -n 19
PUBLISHED := build/published
PORT ?= 8080

.PHONY: build wasm native fixtures demo published-models test test-core test-web test-tuning starter studies comparisons reranker
.PHONY: lint lint-cxx lint-web lint-python format verify bench dist wheel chromium browser prosody clean

build: fixtures wasm
	npm run --silent bundle

wasm: build/wasm/build.ninja
	$(CXX_ENV) cmake --build build/wasm -j $(JOBS)

native: build/native/build.ninja fixtures
	$(CXX_ENV) cmake --build build/native -j $(JOBS)

fixtures: tests/fixtures/.done

demo: build
	$(SOTTO) add starter
	$(SOTTO) init build/demo --demo
	$(SOTTO) serve build/demo --port $(PORT)

published-models: build
	$(SOTTO) add google-t5/t5-small --models $(PUBLISHED)
	$(SOTTO) add google/flan-t5-small --models $(PUBLISHED)

# What may be missing from the system comes first, so that it is named before the long build.
test: browser prosody fixtures native published-models $(TOOLCHAIN)/reference.done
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
	$(if $(and $(DATA),$(PACKAGES)),,$(error Set DATA and PACKAGES to the folders that models/starter/README.md describes))
	PYTHONPATH=tools/tuning:models $(PYTHON) -m recipe --data "$(DATA)" --packages "$(PACKAGES)" --teacher $(PUBLISHED) --work build/starter

# See docs/results.md.
studies comparisons: build $(TOOLCHAIN)/reference.done
	$(if $(DATA),,$(error Set DATA to the folder of data sets that docs/quality.md describes))
	PYTHONPATH=tools/tuning:models $(PYTHON) -m recipe.$@ --data "$(DATA)" --work build/$@

lint: lint-cxx lint-web lint-python

lint-cxx: build/lint/build.ninja build/wasm/build.ninja
	$(CLANG_TOOLS)/clang-format --dry-run --Werror $(CXX_FILES)
	$(CXX_ENV) sh -c 'ninja --quiet -C build/lint $$(ninja -C build/lint -t targets all | grep -o "^.*\.pch")'
	printf '%s\n' $(filter-out wasm/%,$(filter %.cc,$(CXX_FILES))) | \
		xargs -P $(JOBS) -n 1 $(NICE) $(CLANG_TOOLS)/clang-tidy --quiet -p build/lint
	$(CXX_ENV) sh -c '$(NICE) $(CLANG_TOOLS)/clang-tidy --quiet wasm/*.cc -- -std=c++20 -I. -isystem build/wasm/include \
		--target=wasm32-unknown-emscripten --sysroot="$$(em-config CACHE)/sysroot" -Xclang -iwithsysroot/include/compat'

# The engine's types come from its build.
lint-web: wasm
	$(NICE) npm exec --no -- prettier --check --log-level warn .
	$(NICE) npm exec --no -- eslint .
	$(NICE) npm exec --no -- tsc --build

lint-python: $(TOOLCHAIN)/linters.done
	$(TOOLCHAIN)/linters/bin/ruff format --check --quiet .
	$(TOOLCHAIN)/linters/bin/ruff check --quiet .
	$(NICE) $(TOOLCHAIN)/linters/bin/mypy

format: $(TOOLCHAIN)/linters.done node_modules/.done
	$(CLANG_TOOLS)/clang-format -i $(CXX_FILES)
	npm exec --no -- prettier --write --log-level warn .
	$(TOOLCHAIN)/linters/bin/ruff format --quiet .

# See docs/reranker.md.
reranker: published-models $(TOOLCHAIN)/reference.done
	$(if $(DATA),,$(error Set DATA to the folder of data sets that docs/quality.md describes))
	PYTHONPATH=tools/tuning:models $(PYTHON) -m recipe.reranker --data "$(DATA)" --starter models --untuned $(PUBLISHED) \
		--work build/reranker --out build/reranker.json
	mv build/reranker.json models/reranker.json

dist: build
	node tools/bundle/pack.js

wheel: $(TOOLCHAIN)/compilers.done
	$(TOOLCHAIN)/env/bin/pip wheel --quiet --no-deps ./tools/tuning

clean:
	rm -rf build dist

include tools/verify/verify.mk tools/bench/bench.mk tests/fuzz/fuzz.mk

build/wasm/build.ninja: $(TOOLCHAIN)/compilers.done node_modules/.done
	$(CXX_ENV) emcmake cmake -S . -B build/wasm -G Ninja

build/native/build.ninja: $(TOOLCHAIN)/compilers.done
	$(CXX_ENV) cmake -S . -B build/native -G Ninja -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_C_COMPILER=clang

# clang-tidy reads only headers that its own version has precompiled, so it has a build of its own, of those alone.
build/lint/build.ninja: $(TOOLCHAIN)/linters.done
	$(CXX_ENV) cmake -S . -B build/lint -G Ninja -DCMAKE_CXX_COMPILER=$(CLANG_TOOLS)/clang++-22 \
		-DCMAKE_C_COMPILER=$(CLANG_TOOLS)/clang -DCMAKE_CXX_FLAGS=--gcc-toolchain=$(TOOLCHAIN)/env -DSOTTO_UNITY=OFF

tests/fixtures/.done: tests/fixtures/tables.tar.xz
	tar -xmf $< --no-same-owner -C $(@D)
	touch $@

node_modules/.done: package-lock.json
	npm ci --ignore-scripts --include=dev
	touch $@

# apt and micromamba each take one order at a time.
chromium browser prosody: | $(TOOLCHAIN)
	flock $(TOOLCHAIN)/apt.lock tools/toolchain/install.sh $@

$(TOOLCHAIN):
	mkdir $@

# A part is installed again only when what its files say has changed, since a checkout changes their times.
$(TOOLCHAIN)/compilers.done: tools/toolchain/sources.txt tools/toolchain/install.sh
$(TOOLCHAIN)/linters.done: tools/toolchain/linters.txt $(TOOLCHAIN)/compilers.done
$(TOOLCHAIN)/reference.done: tools/toolchain/reference.txt
$(TOOLCHAIN)/%.done: | $(TOOLCHAIN)
	@sum=$$(cat /dev/null $^ | cksum); echo "$$sum" | cmp -s - $@ || \
		{ rm -f $@ && flock $(TOOLCHAIN)/micromamba.lock tools/toolchain/install.sh $* && echo "$$sum" > $@; }
