# make fuzz [SECONDS=600] [TARGETS="pack message"]: see docs/fuzzing.md.
SECONDS := 600
TARGETS := pack hugging-face torch firefox shortlist message glossary

.PHONY: fuzz

fuzz: build/fuzz/build.ninja published-models
	$(CXX_ENV) cmake --build build/fuzz -j $(JOBS) --target core-tests fuzzer
	$(CXX_ENV) build/fuzz/core-tests
	for target in $(TARGETS); do \
		$(CXX_ENV) build/fuzz/fuzzer --$$target build/fuzz/corpus/$$target -dict=build/fuzz/corpus/$$target.dict \
			-max_total_time=$(SECONDS) -timeout=60 -rss_limit_mb=2048 -artifact_prefix=build/fuzz/$$target- \
			-verbosity=0 -print_final_stats=1 || exit; \
	done
	FUZZ_RUNS=100000 npm exec --no -- vitest run --testTimeout 0 tests/web/glossary-faults

build/fuzz/build.ninja: $(TOOLCHAIN)/compilers.done
	$(CXX_ENV) cmake -S . -B build/fuzz -G Ninja -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_C_COMPILER=clang -DSOTTO_SANITIZE=ON
