# The C, built natively over vec128_plain.h by the pinned clang. Run from the root:
#
#   make -f tests/assurance/native/Makefile TARGET
#
# Programs are built into .build/native/FLAVOUR; c.check.ts runs them.

toolchain := $(shell scripts/conda-env.sh emscripten-4.0.9 emscripten=4.0.9 clang=21.1.8)
out := .build/native

core := $(wildcard native/base/*.c native/simd128/*.c native/core/*.c) native/bike.c
lab := $(wildcard native/lab/*/*.c)

CC := $(toolchain)/bin/clang
flags := -std=c11 -O2 -gdwarf-4 -fno-strict-aliasing -Inative -Itests/assurance/native \
  -Wall -Wextra -Wconversion -Werror -DSCRATCH_BYTES=16777216

plain :=
valgrind := -O3 -DCHECKER_VALGRIND -idirafter /usr/include
sanitized := -O1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all \
  -fsanitize-coverage=inline-8bit-counters,pc-table

.PHONY: tidy
.SECONDARY:
.DELETE_ON_ERROR:

define flavour
$(out)/$1/%.o: %.c tests/assurance/native/Makefile
	@mkdir -p $$(@D)
	@$(CC) $(flags) $($1) -MMD -MP -c $$< -o $$@

$(out)/$1/%.run: $(out)/$1/tests/assurance/native/%.o $(core:%.c=$(out)/$1/%.o)
	@$(CC) $($1) $$^ -o $$@
endef
$(foreach name,plain valgrind sanitized,$(eval $(call flavour,$(name))))

$(out)/sanitized/%.fuzz: $(out)/sanitized/tests/assurance/native/fuzz/%.o $(core:%.c=$(out)/sanitized/%.o)
	@$(CC) $(sanitized) -fsanitize=fuzzer $^ -o $@

$(out)/sanitized/lab.fuzz: $(lab:%.c=$(out)/sanitized/%.o) $(out)/sanitized/tests/assurance/native/fuzz/decoding.o

# Each object file stands for the headers that its source includes.
tidy: $(patsubst %.c,$(out)/plain/%.tidy,$(core) $(lab))

$(out)/plain/%.tidy: $(out)/plain/%.o .clang-tidy | $(out)/clang-tidy
	@$(out)/clang-tidy --quiet $*.c -- $(flags) -resource-dir $(toolchain)/lib/clang/21
	@touch $@

$(out)/clang-tidy:
	@mkdir -p $(@D)
	@prefix=$$(scripts/conda-env.sh clang-tidy-21.1.8 clang-tools=21.1.8) && \
	  ln -sf "$$prefix/bin/clang-tidy" $@

-include $(shell find $(out) -name '*.d' 2>/dev/null)
