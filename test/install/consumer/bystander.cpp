// A source of the same project that has nothing to do with numatype.
