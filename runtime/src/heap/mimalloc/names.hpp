// The functions that our copy of mimalloc exports, and their names there. make_private_copy.py
// reads this list. Include it before <mimalloc.h>.
#pragma once

#define mi_collect numatype_mi_collect
#define mi_free numatype_mi_free
#define mi_heap_collect numatype_mi_heap_collect
#define mi_heap_malloc numatype_mi_heap_malloc
#define mi_heap_malloc_aligned numatype_mi_heap_malloc_aligned
#define mi_heap_malloc_aligned_at numatype_mi_heap_malloc_aligned_at
#define mi_heap_new_in_arena numatype_mi_heap_new_in_arena
#define mi_heap_of numatype_mi_heap_of
#define mi_heap_theap numatype_mi_heap_theap
#define mi_malloc numatype_mi_malloc
#define mi_manage_memory numatype_mi_manage_memory
#define mi_manage_os_memory_ex numatype_mi_manage_os_memory_ex
#define mi_option_set numatype_mi_option_set
#define mi_theap_collect numatype_mi_theap_collect
#define mi_theap_malloc numatype_mi_theap_malloc
#define mi_theap_malloc_aligned numatype_mi_theap_malloc_aligned
#define mi_thread_done numatype_mi_thread_done
#define mi_usable_size numatype_mi_usable_size
