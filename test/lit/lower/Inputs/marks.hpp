// Marks written by hand, so that lowering can be tested apart from the rule. See plugin/Marks.h.
#pragma once

extern "C" void* __numatype_begin(long kind, const void* base, long a, long b) noexcept;
extern "C" void __numatype_end(void* token, int after_the_code) noexcept;

enum : long { NODE, ADDRESS, LOADED, LOADED_NODE, BARRIER = 6, OUTER, CALLER };
constexpr long AT_ENTRY = 1 << 8, ONCE = 1 << 9, CHECKED = 1 << 10, IF_PLACED = 1 << 11;

#define REGION(kind, base, a, b, ...) \
  __numatype_end(__numatype_begin(kind, base, a, b), ((__VA_ARGS__), 0))
#define SIMPLE_REGION(kind, ...) REGION(kind, nullptr, 0, 0, __VA_ARGS__)
#define ON_NODE(k, ...) REGION(NODE, nullptr, k, 0, __VA_ARGS__)

#pragma clang diagnostic ignored "-Wunknown-attributes"
#pragma clang diagnostic ignored "-Wunknown-assumption"
#define IF_PREBUILT [[omp::assume("numatype_if_prebuilt")]]
#define FREE_FUNCTION [[omp::assume("numatype_if_prebuilt,numatype_free,numatype_owner=0:0")]]

#ifdef PREBUILT
#define FOR_CALLER(...) __VA_ARGS__
#else
#define FOR_CALLER(...) SIMPLE_REGION(CALLER, __VA_ARGS__)
#endif
