#pragma once

// CUDA_ERR_HOT_LOOP compiles a function, with all that it calls inlined, a second time for x86
// processors that have AVX2 and BMI2. The loader picks the one that fits, so the binary still runs
// anywhere. Sanitizers are not yet set up when that choice is made.
#if defined(__x86_64__) && defined(__GLIBC__) && __GNUC__ >= 12 && !defined(__clang__) && \
    !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define CUDA_ERR_HOT_LOOP [[gnu::flatten, gnu::target_clones("default", "arch=x86-64-v3")]]
#else
#define CUDA_ERR_HOT_LOOP
#endif
