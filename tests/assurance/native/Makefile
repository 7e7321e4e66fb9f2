# The C, built natively over vec128_plain.h by the pinned clang. Run from the root:
#
#   make -f tests/assurance/native/Makefile .build/native/TARGET
#
# The *.check.ts files build what they need, and run it.

toolchain := $(shell scripts/conda-env.sh emscripten-4.0.9 emscripten=4.0.9 clang=21.1.8)
here := tests/assurance/native
out := .build/native

core := $(wildcard native/base/*.c native/simd128/*.c native/core/*.c) native/bike.c
lab := $(wildcard native/lab/*/*.c)

CC := $(toolchain)/bin/clang
flags := -std=c11 -O1 -gline-tables-only -fno-strict-aliasing -Inative -I$(here) \
  -Wall -Wextra -Wconversion -Werror -DSCRATCH_BYTES=67108864
sanitizers := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all \
  -fsanitize-coverage=inline-8bit-counters,pc-table

.PHONY: $(out)/tidy
.SECONDARY:
.DELETE_ON_ERROR:

$(out)/%.o: %.c $(here)/Makefile
	@mkdir -p $(@D)
	@$(CC) $(flags) $(sanitizers) -MMD -MP -c $< -o $@

# replay.run finds the exports by name.
$(out)/%.run: $(out)/$(here)/%.o $(core:%.c=$(out)/%.o)
	@$(CC) $(sanitizers) -rdynamic $^ -o $@

$(out)/%.fuzz: $(out)/$(here)/fuzz/%.o $(core:%.c=$(out)/%.o)
	@$(CC) $(sanitizers) -fsanitize=fuzzer $^ -o $@

$(out)/lab.fuzz: $(lab:%.c=$(out)/%.o) $(out)/$(here)/fuzz/decoding.o

$(out)/preload.so: $(here)/engines/preload.c
	@mkdir -p $(@D)
	@$(CC) -O1 -Wall -Wextra -Werror -idirafter /usr/include -shared -fPIC $< -ldl -o $@

# Each object file stands for the headers that its source includes.
$(out)/tidy: $(patsubst %.c,$(out)/%.tidy,$(core) $(lab))

$(out)/%.tidy: $(out)/%.o .clang-tidy | $(out)/clang-tidy
	@$(out)/clang-tidy --quiet $*.c -- $(flags) -resource-dir $(toolchain)/lib/clang/21
	@touch $@

$(out)/clang-tidy:
	@mkdir -p $(@D)
	@prefix=$$(scripts/conda-env.sh clang-tidy-21.1.8 clang-tools=21.1.8) && \
	  ln -sf "$$prefix/bin/clang-tidy" $@

-include $(shell find $(out) -name '*.d' 2>/dev/null)
